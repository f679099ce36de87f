#include "core/error.h"
#include "core/text.h"
#include "formats/library.h"
#include "formats/pattern_io.h"
#include "ui/actions.h"
#include "view/recording.h"

namespace lifescope {
namespace {

namespace fs = std::filesystem;

ReadOptions readOptionsFor(const Desk& desk) {
  return {std::nullopt, desk.world().factory().memory->limit(), desk.progress};
}

void saySaved(Desk& desk, const fs::path& path) {
  desk.notify({Notice::Tone::Good, fmt::format("Saved {}", printable(path.string()))});
}

/// A name for a file that is about this pattern.
std::string suggestedName(const Desk& desk, std::string_view extension) {
  std::string name;
  for (const char c : lowerCase(desk.setting().description.name.substr(0, 40))) {
    if (isLetter(c) || isDigit(c)) name += c;
    if ((c == ' ' || c == '-') && !name.empty() && name.back() != '-') name += '-';
  }
  return (name.empty() ? "pattern" : name) + std::string(extension);
}

void replaceWork(Desk& desk, const Snapshot& start) {
  // A pattern that was only looked at can be opened again.
  startOver(desk, start, desk.world().revision() != desk.openedRevision);
  desk.workbench.pause();
  desk.navigator.fit(desk.world(), true);
}

Setting settingToExport(const Desk& desk, const Rect& area) {
  return area.empty() ? desk.setting() : desk.selectionSetting();
}

ClippedCells cellsToExport(const Desk& desk, const Rect& area) {
  return {desk.world().cells(), area.empty() ? kPlane : area};
}

}  // namespace

void askToOpen(Desk& desk) { desk.fileRequest = {"Open a pattern", "", openPatternFile}; }

void openPatternFile(Desk& desk, const fs::path& path) {
  openPattern(desk, readPatternFile(path, readOptionsFor(desk)));
  desk.settings.noteRecentFile(fs::absolute(path).string());
}

void openPattern(Desk& desk, Pattern pattern) {
  const std::vector<std::string> warnings = std::move(pattern.warnings);
  replaceWork(desk, placePattern(std::move(pattern)));
  if (desk.workbench.timeline().isReproducible()) desk.openedRevision = desk.world().revision();
  desk.warn(warnings);
}

void restoreEarlierWork(Desk& desk, const fs::path& path) {
  const SavedState state = readSavedState(openFile(path), SavedPart::Whole, desk.progress);
  replaceWork(desk, state.snapshot);
  if (const auto camera = cameraIn(state.view)) {
    desk.navigator.jumpTo(camera->centre, camera->scale);
  }
}

Pattern readText(Desk& desk, const std::string& text, std::string_view name) {
  const LibraryEntry* entry = text.size() < 60 ? findInLibrary(text) : nullptr;
  Pattern pattern =
      entry != nullptr ? entry->pattern : readPatternText(text, name, readOptionsFor(desk));
  desk.warn(std::exchange(pattern.warnings, {}));
  return pattern;
}

void importText(Desk& desk, const std::string& text) {
  Pattern pattern = readText(desk, text, "the text");
  if (pattern.setting.topology.edge == Edge::Grow) {
    const Topology& grid = desk.setting().topology;
    pattern.cells.move(-pattern.cells.bounds().centre());
    pattern.positioned = true;
    Size size = roomySize(grid.size, pattern.cells.bounds(), grid.edge);
    size = {grid.size.width > 0 ? size.width : 0, grid.size.height > 0 ? size.height : 0};
    pattern.setting.topology = reshaped(grid, grid.edge, size);
  }
  openPattern(desk, std::move(pattern));
}

std::string exportText(Desk& desk, const Rect& area) {
  return rleText(settingToExport(desk, area), cellsToExport(desk, area),
                 {desk.settings.bareExport, desk.progress});
}

void askToExport(Desk& desk, const Rect& area) {
  desk.fileRequest = {
      area.empty() ? "Export the pattern" : "Export the selection", suggestedName(desk, ".rle"),
      [area](Desk& later, const fs::path& path) {
        const auto warnings = PatternWriter(path, later.setting().rule)
                                  .write(settingToExport(later, area), cellsToExport(later, area),
                                         {later.settings.bareExport, later.progress});
        later.settings.noteRecentFile(path.string());
        saySaved(later, path);
        later.warn(warnings);
      },
      "End it in .rle, .cells or .mc, and add .gz to pack it."};
}

void askToSaveText(Desk& desk, const std::string& title, const std::string& name,
                   std::string text) {
  desk.fileRequest = {title, name, [text = std::move(text)](Desk& later, const fs::path& path) {
                        FileSink file(path);
                        file.write(text);
                        file.commit();
                        saySaved(later, path);
                      }};
}

void askToSavePicture(Desk& desk) {
  desk.fileRequest = {"Save a picture", suggestedName(desk, ".png"),
                      [picture = desk.renderer.drawPicture()](Desk& later, const fs::path& path) {
                        const auto writer = PictureWriter::open(path, picture.size);
                        writer->add(picture);
                        writer->finish();
                        saySaved(later, path);
                      }};
}

void askToRecord(Desk& desk, const std::string& extension) {
  desk.fileRequest = {
      "Record a film", suggestedName(desk, extension), [](Desk& later, const fs::path& path) {
        const RecordingPlan plan{.imageSize = later.camera().viewport,
                                 .style = later.settings.style,
                                 .frames = static_cast<std::uint64_t>(later.forms.filmFrames),
                                 .every = static_cast<Generation>(later.forms.filmEvery),
                                 .camera = later.camera()};
        record(later.world().snapshot(later.progress), later.world().factory(), plan, path,
               later.progress);
        saySaved(later, path);
      }};
}

}  // namespace lifescope
