#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"
#include "gl/texture.h"

namespace lifescope::gl {

/// Two files of shaders/, and the generated text that `#include "generated"` stands for in them.
struct ProgramSource {
  std::string vertexFile;
  std::string fragmentFile;
  std::string generated;

  friend bool operator==(const ProgramSource&, const ProgramSource&) = default;
};

/// The code of a file of shaders/, with each `#include` filled in and no comments.
std::string shaderText(std::string_view file, std::string_view generated);

class Program {
 public:
  /// Throws a `MachineError` with the driver's log if it does not compile.
  explicit Program(const ProgramSource& source);

  /// The setters apply to the program in use. A name must be a literal, and one that the compiler
  /// dropped is ignored.
  const Program& use() const;
  const Program& set(const char* name, int value) const;
  const Program& set(const char* name, float value) const;
  const Program& set(const char* name, Point value) const;
  const Program& set(const char* name, Size value) const;
  const Program& set(const char* name, glm::vec2 value) const;
  const Program& set(const char* name, glm::vec3 value) const;
  const Program& set(const char* name, glm::uvec4 value) const;
  const Program& set(const char* name, std::span<const glm::vec3> values) const;
  const Program& set(const char* name, std::span<const glm::ivec4> values) const;
  const Program& set(const char* name, const Texture& texture, int unit) const;

 private:
  GLint location(const char* name) const;

  Object<Kind::Program> program_;
  mutable std::vector<std::pair<std::string_view, GLint>> locations_;
};

}  // namespace lifescope::gl
