#include "gl/program.h"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "core/error.h"
#include "embedded/shaders.h"

namespace lifescope::gl {
namespace {

using InfoLog = std::array<GLchar, 4096>;

/// GLSL 3.30 has no quotes or backticks in its character set, and makes no exception for comments.
std::string withoutComments(std::string text) {
  for (auto at = text.find("//"); at != std::string::npos; at = text.find("//", at)) {
    text.erase(at, text.find('\n', at) - at);
  }
  return text;
}

void attachShader(GLuint program, GLenum stage, const std::string& file,
                  std::string_view generated) {
  const std::string text = shaderText(file, generated);
  const GLchar* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  InfoLog log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on until the program goes.
  if (compiled == GL_FALSE) {
    throw MachineError("the graphics driver rejects {}: {}", file, log.data());
  }
}

}  // namespace

std::string shaderText(std::string_view file, std::string_view generated) {
  if (file == "generated") return std::string(generated);
  const std::span<const EmbeddedFile> files = embeddedShaders();
  const auto found = std::ranges::find(files, file, &EmbeddedFile::name);
  if (found == files.end()) throw MachineError("the shader {} is missing from this build", file);

  constexpr std::string_view kInclude = "\n#include \"";
  std::string text;
  const std::string code = withoutComments(std::string(found->contents));
  std::string_view rest = code;
  for (auto at = rest.find(kInclude); at != std::string_view::npos; at = rest.find(kInclude)) {
    text += rest.substr(0, at + 1);
    rest.remove_prefix(at + kInclude.size());
    const std::size_t end = rest.find('"');
    text += shaderText(rest.substr(0, end), generated);
    rest.remove_prefix(end + 1);
  }
  return text += rest;
}

Program::Program(const ProgramSource& source) {
  attachShader(program_.id(), GL_VERTEX_SHADER, source.vertexFile, source.generated);
  attachShader(program_.id(), GL_FRAGMENT_SHADER, source.fragmentFile, source.generated);
  glLinkProgram(program_.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program_.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    InfoLog log{};
    glGetProgramInfoLog(program_.id(), log.size(), nullptr, log.data());
    throw MachineError("the graphics driver cannot link {}: {}", source.fragmentFile, log.data());
  }
}

GLint Program::location(const char* name) const {
  const std::string_view wanted = name;
  for (const auto& [known, place] : locations_) {
    if (known == wanted) return place;
  }
  return locations_.emplace_back(wanted, glGetUniformLocation(program_.id(), name)).second;
}

const Program& Program::use() const {
  glUseProgram(program_.id());
  return *this;
}

const Program& Program::set(const char* name, int value) const {
  glUniform1i(location(name), value);
  return *this;
}

const Program& Program::set(const char* name, float value) const {
  glUniform1f(location(name), value);
  return *this;
}

const Program& Program::set(const char* name, Point value) const {
  glUniform2i(location(name), static_cast<GLint>(value.x), static_cast<GLint>(value.y));
  return *this;
}

const Program& Program::set(const char* name, Size value) const {
  return set(name, Point{value.width, value.height});
}

const Program& Program::set(const char* name, glm::vec2 value) const {
  glUniform2fv(location(name), 1, glm::value_ptr(value));
  return *this;
}

const Program& Program::set(const char* name, glm::vec3 value) const {
  return set(name, std::span<const glm::vec3>(&value, 1));
}

const Program& Program::set(const char* name, glm::uvec4 value) const {
  glUniform4uiv(location(name), 1, glm::value_ptr(value));
  return *this;
}

const Program& Program::set(const char* name, std::span<const glm::vec3> values) const {
  glUniform3fv(location(name), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
  return *this;
}

const Program& Program::set(const char* name, std::span<const glm::ivec4> values) const {
  glUniform4iv(location(name), static_cast<GLsizei>(values.size()), glm::value_ptr(values[0]));
  return *this;
}

const Program& Program::set(const char* name, const Texture& texture, int unit) const {
  texture.bind(unit);
  return set(name, unit);
}

}  // namespace lifescope::gl
