#include "window/panel/film_section.h"

#include "window/canvas/labels.h"
#include "window/dialogs/file_requests.h"
#include "window/widgets/lettering.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

Picture pictureWithLabels(const Workspace& workspace, Renderer& renderer) {
  Picture cells = renderer.drawPicture();
  const CanvasArea area{
      {0, 0}, {static_cast<float>(cells.size.width), static_cast<float>(cells.size.height)}};
  return drawnOver(std::move(cells), {0, 0}, 1, [&](ImDrawList& list) {
    drawLabels(list, workspace, workspace.document(), area);
  });
}

}  // namespace

void FilmSection::plan(WorkspaceLink workspace, std::string_view extension) {
  const auto rate = static_cast<int>(rate_.value().value_or(1));
  planned_ = std::make_shared<PlannedFilm>();
  extension_ = extension;
  workspace.send(cmd::PlanFilm{.film = planned_,
                               .isGif = extension == ".gif",
                               .seeksLoop = seeksLoop_,
                               .frames = frames_.value().value_or(1),
                               .every = every_.value().value_or(1),
                               .framesPerSecond = rate == PictureWriter::kUsualFramesPerSecond
                                                      ? std::nullopt
                                                      : std::optional(rate),
                               .showsCounter = hasCounter_,
                               .from = start_,
                               .to = end_,
                               .labels = labelStampsOf(*workspace)});
}

void FilmSection::askForName(const Workspace& workspace, Layout& layout) {
  if (!planned_ || workspace.hasCommands()) return;
  const std::shared_ptr<PlannedFilm> film = std::exchange(planned_, nullptr);
  // The planning may have failed or been cancelled, or the user may have gone on to other things.
  const Metadata& start = film->start.metadata;
  if (film->plan.imageSize != Size{} && start.description == workspace.metadata().description) {
    layout.fileRequest = requestToRecord(extension_, *film);
  }
}

void FilmSection::drawOptions(const Workspace& workspace) {
  checkbox("Loop one period, if it repeats", seeksLoop_,
           "An oscillator, a gun or a followed spaceship gives a seamless loop. Anything else "
           "gives the frames below.");
  fieldName("Frames");
  ImGui::SetNextItemWidth(em(4.5F));
  frames_.draw("##frames", "");
  // A typed number of frames must not be replaced by a period.
  if (ImGui::IsItemEdited()) seeksLoop_ = false;
  ImGui::SameLine();
  fieldName("one every");
  every_.draw("##every", "Generations from one frame to the next");
  fieldName("Rate");
  ImGui::SetNextItemWidth(em(4.5F));
  rate_.draw("##rate", "Frames a second; in a GIF at most 50. At 25, a short loop is slowed down");
  ImGui::SameLine();
  checkbox("Generation counter", hasCounter_, "Writes the generation on each frame");
  for (std::optional<Camera>* mark : {&start_, &end_}) {
    const bool isStart = mark == &start_;
    if (rowButton(isStart ? 0 : 1, 2, isStart ? "Mark start view" : "Mark end view",
                  "Takes the view as it is now. A second click lets it go.",
                  {.highlighted = mark->has_value()})) {
      *mark = *mark ? std::nullopt : std::optional(workspace.navigator().destination());
    }
  }
  hint(end_ ? "The camera travels to the end view, from the start view or else from this one."
            : "Mark two views, and the camera travels between them. Keep fitted and Follow "
              "apply to a film too.");
}

void FilmSection::draw(WorkspaceLink workspace, Layout& layout, Renderer& renderer) {
  const Metadata& metadata = workspace->metadata();
  if (std::exchange(subject_, metadata.description.name) != metadata.description.name) {
    start_ = end_ = std::nullopt;
  }
  askForName(*workspace, layout);
  const ButtonLook look{.enabled = frames_.value() && every_.value() && rate_.value()};
  heading("Pictures and film");
  const int formats = layout.page ? 2 : 3;
  if (rowButton(0, formats, "PNG…", "Save the view as it is now, with its labels")) {
    wantsPicture_ = true;
  }
  if (!renderer.isBehind() && std::exchange(wantsPicture_, false)) {
    layout.fileRequest =
        requestToSavePicture(metadata, "", pictureWithLabels(*workspace, renderer));
  }
  if (rowButton(1, formats, "GIF…",
                "Record the view from this generation on. You see its size first.", look)) {
    plan(workspace, ".gif");
  }
  if (!layout.page &&
      rowButton(2, formats, "MP4…", "Record the view from this generation on. It needs ffmpeg.",
                look)) {
    plan(workspace, ".mp4");
  }
  if (workspace->session().comparison() != nullptr) hint("These show only the lit side.");
  if (fold("Frames and camera")) drawOptions(*workspace);
}

}  // namespace lifescope
