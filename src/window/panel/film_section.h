#pragma once

#include "app/commands/films.h"
#include "gpu/render/renderer.h"
#include "window/layout.h"
#include "window/widgets/number_box.h"
#include "window/workspace_link.h"

namespace lifescope {

/// The File tab's buttons that save the view as a picture or a film, and a film's options.
class FilmSection {
 public:
  /// `renderer` draws the cells, and here gives the picture that PNG saves.
  void draw(WorkspaceLink workspace, Layout& layout, Renderer& renderer);

 private:
  /// Has the film worked out. `askForName` opens the file dialog once it is.
  void plan(WorkspaceLink workspace, std::string_view extension);
  void askForName(const Workspace& workspace, Layout& layout);
  void drawOptions(const Workspace& workspace);

  NumberBox<std::uint64_t> frames_{100, 1, 1'000'000};
  NumberBox<Generation> every_{1, 1, kMaxGeneration};
  NumberBox<std::int64_t> rate_{PictureWriter::kUsualFramesPerSecond, 1,
                                PictureWriter::kMostFramesPerSecond};
  bool wantsPicture_ = false;  ///< From a click on PNG until the renderer has caught up.
  bool seeksLoop_ = true;
  bool hasCounter_ = false;
  std::string subject_;  ///< The name of the pattern on which the two views were marked.
  std::optional<Camera> start_;
  std::optional<Camera> end_;

  std::shared_ptr<PlannedFilm> planned_;
  std::string_view extension_;
};

}  // namespace lifescope
