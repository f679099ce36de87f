// What `bench` measures lifescope against.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gl/program.h"
#include "io/scratch_folder.h"
#include "world/snapshot.h"

namespace lifescope {

/// Life on a torus with shaders/textbook.frag.
class TextbookShader {
 public:
  TextbookShader(const CellSource& cells, const Rect& area);

  /// Returns when the card has finished.
  void run(Generation generations);
  Grid read() const;

 private:
  Rect area_;
  gl::Program program_;
  gl::FullscreenTriangle triangle_;
  gl::Texture current_;
  gl::Texture next_;
};

/// How long Golly's bgolly takes from start to end with QuickLife; empty if it is not installed.
std::optional<double> timeGolly(const std::vector<std::string>& arguments,
                                const ScratchFolder& folder,
                                const std::string& algorithm = "QuickLife");

}  // namespace lifescope
