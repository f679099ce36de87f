#include "app/commands/notes.h"

#include <cmath>

#include "app/session.h"

namespace lifescope {
namespace {

/// The notes, with a frame for a first script to count from: the box of the cells, as in a file.
Description notesToChange(const Document& document) {
  Description notes = document.metadata().description;
  if (hasScript(notes)) {
    notes.scriptFrame = notes.scriptFrame.value_or(Rect{});
    return notes;
  }
  const Rect cells = document.world().summary().bounds;
  notes.scriptFrame = cells.empty() ? Rect::at(document.navigator.camera().centre.cell, {}) : cells;
  return notes;
}

/// Changes the notes, undoably. Comments have a pattern file's limit, so that an export opens
/// whole.
void setNotes(Document& document, Description notes, bool joinsLast = false) {
  std::size_t bytes = 0;
  for (const std::string& comment : notes.comments) bytes += comment.size() + 2;
  if (bytes > Description::kMostCommentBytes &&
      notes.comments != document.metadata().description.comments) {
    throw InputError("the comments may take up to {}", bytesText(Description::kMostCommentBytes));
  }
  if (!hasScript(notes)) notes.scriptFrame.reset();
  document.notesHistory.change(document.simulation, notes, joinsLast);
  document.presentation.keepInStep(document.world());
}

/// Rounds a label's place to a tenth of a cell, or far out to a cell, to keep its command short.
void roundPlace(Label& label) {
  const double steps = label.zoom >= 8 ? 10 : 1;
  label.x = std::round(label.x * steps) / steps;
  label.y = std::round(label.y * steps) / steps;
}

/// Adds to the comments the labels of a script that they no longer hold.
struct RestoreLabels {
  static constexpr Floating kFloating = Floating::Stays;
  ViewerScript script;
  void run(Document& document) const {
    Description notes = notesToChange(document);
    notes.scriptFrame = script.frame;
    for (const Label& label : script.labels) addLabel(notes, label);
    setNotes(document, std::move(notes));
  }
};

}  // namespace

void cmd::SetNotes::run(Document& document, Notices& notices) const {
  const ViewerScript before = ViewerScript::of(document.metadata().description);
  Description notes = notesToChange(document);
  notes.name = trim(printable(name));
  notes.author = trim(printable(author));
  if (std::max(notes.name.size(), notes.author.size()) >= Description::kMostNameBytes) {
    throw InputError("a name or an author must be shorter than {} bytes",
                     withCommas(Description::kMostNameBytes));
  }
  notes.comments.clear();
  for (std::string_view rest = comments; !trim(rest).empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    std::string& line = notes.comments.emplace_back(printable(rest.substr(0, end)));
    line.erase(line.find_last_not_of(' ') + 1);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  setNotes(document, std::move(notes));
  document.presentation.chosenLabel.reset();
  if (!before.labels.empty() && document.presentation.script().labels.empty()) {
    notices.add({Notice::Tone::Warning, "The labels were among the comments, and went with them.",
                 Offer{"Put them back", RestoreLabels{before}}});
  }
}

void cmd::AddLabel::run(Document& document) const {
  Presentation& presentation = document.presentation;
  const Camera camera = document.navigator.destination();
  Label label{.zoom = camera.scale / presentation.pixelSize(), .text = text};
  Place place = camera.centre;
  if (const Rect selection = document.editor.selection & camera.visibleCells();
      !selection.empty()) {
    const double above = static_cast<double>(selection.height) / 2 + label.size / label.zoom;
    place = middleOf(selection) - glm::dvec2{0, above};
  }
  Description notes = notesToChange(document);
  moveLabel(label, notes.scriptFrame.value_or(Rect{}), place);
  roundPlace(label);
  const std::size_t index = addLabel(notes, label);
  setNotes(document, std::move(notes));
  presentation.chosenLabel = index;
}

void cmd::ChooseLabel::run(Document& document) const {
  Presentation& presentation = document.presentation;
  const ViewerScript& script = presentation.script();
  document.notesHistory.endStep();
  presentation.chosenLabel = index < script.labels.size() ? index : std::nullopt;
  if (!presentation.chosenLabel) return;
  const Label& label = script.labels[*presentation.chosenLabel];
  const Camera camera = document.navigator.destination();
  const Generation generation = presentation.generationOf(document.world());
  const Place place = placeOf(label, script.frame, generation);
  const ShownLabel shown =
      showLabel(label, script.frame, camera, generation, presentation.pixelSize());
  if (shown.alpha >= label.alpha / 2 && camera.visibleCells().contains(place.cell)) return;
  document.navigator.flyTo(place, std::clamp(label.zoom * presentation.pixelSize(),
                                             Camera::kLeastScale, Camera::kMostScale));
}

void cmd::ChangeLabel::run(Document& document) const {
  const Presentation& presentation = document.presentation;
  if (!presentation.chosenLabel) return;
  Label label = presentation.script().labels.at(*presentation.chosenLabel);
  label.text = text.value_or(label.text);
  if (growth != 1) {
    // Further from the present zoom, the label would begin to fade.
    const double zoom = document.navigator.camera().scale / presentation.pixelSize();
    label.zoom = std::clamp(label.zoom / growth, zoom / 2, zoom * 2);
  }
  if (place) {
    moveLabel(label, presentation.script().frame, *place,
              presentation.generationOf(document.world()));
    roundPlace(label);
  }
  Description notes = notesToChange(document);
  changeLabel(notes, *presentation.chosenLabel, label);
  setNotes(document, std::move(notes), true);
}

void cmd::RemoveLabel::run(Document& document, Notices& notices) {
  const std::optional<std::size_t> index =
      std::exchange(document.presentation.chosenLabel, std::nullopt);
  if (!index) return;
  const std::string text = document.presentation.script().labels.at(*index).text;
  const Description with = notesToChange(document);
  Description without = with;
  removeLabel(without, *index);
  setNotes(document, std::move(without));
  if (text.empty()) return;
  notices.add({Notice::Tone::Plain, fmt::format("Removed the label \"{}\".", excerpt(text)),
               Offer{"Put it back", PutLabelBack{with, document.metadata().description}}});
}

void cmd::PutLabelBack::run(Document& document) const {
  if (document.metadata().description != without) {
    throw InputError("the notes have changed since that label was removed");
  }
  document.presentation.chosenLabel.reset();
  setNotes(document, with);
}

Task<> cmd::PlayScript::run(Document& document, Settings& settings) const {
  document.presentation.end(settings);
  if (!on) co_return;
  co_await document.simulation.goTo(document.simulation.timeline().first());
  document.navigator.stopFollowing();
  document.navigator.fit(document.world(), true);
  document.presentation.begin({});
  document.play();
}

void cmd::SetPixelSize::actAtOnce(Document& document) const {
  document.presentation.setPixelSize(pixels);
}

}  // namespace lifescope
