#include "app/commands/files.h"

#include "app/commands/floating.h"
#include "app/commands/lessons.h"
#include "app/commands/world.h"
#include "app/sources/lesson_reader.h"
#include "life/formats/format.h"
#include "life/formats/library.h"
#include "life/formats/pattern_io.h"
#include "life/formats/rule_search.h"
#include "life/picture/picture_writer.h"
#include "life/world/edges.h"

namespace lifescope {
namespace {

void saySaved(Notices& notices, const std::filesystem::path& path) {
  notices.add({Notice::Tone::Good, fmt::format("Saved {}", printable(path.string()))});
}

Task<> openPattern(Document& document, Notices& notices, Pattern pattern, Outside outside) {
  const std::vector<std::string> warnings = std::move(pattern.warnings);
  WorldOptions placing{.clips = outside == Outside::LeaveOut};
  if (outside == Outside::RemoveEdges) placing.edge = Edge::Grow;
  Snapshot start = placePattern(std::move(pattern), placing);
  const bool canBeOpenedAgain = start.origin == Origin::Reproducible;
  co_await replaceWork(document, notices, std::move(start));
  if (canBeOpenedAgain) document.openedRevision = document.world().revision();
  document.presentation.begin({});
  notices.warn(warnings);
}

/// Centres a pattern that has no grid of its own on `grid`, which is enlarged if need be.
void adoptGrid(Pattern& pattern, const Topology& grid) {
  if (pattern.metadata.topology.edge != Edge::Grow || pattern.tree) return;
  const Point middle = pattern.cells.bounds().centre();
  movePattern(pattern, -middle);
  pattern.positioned = true;
  Size size = roomySize(grid.size, pattern.cells.bounds(), grid.edge);
  size = {grid.size.width > 0 ? size.width : 0, grid.size.height > 0 ? size.height : 0};
  pattern.metadata.topology = reshaped(grid, grid.edge, size);
  movePattern(pattern, shiftBetweenGrids(pattern.metadata.rule, -middle,
                                         pattern.metadata.topology.origin()));
}

void openRuleFile(const WorkspaceOptions& options, Notices& notices,
                  const std::filesystem::path& path) {
  const Rule rule = readRuleFileAt(path);
  if (options.stateFolder) installRule(rule, *options.stateFolder);
  const std::string_view done =
      options.stateFolder ? "is installed" : "was read, but this window saves nothing";
  notices.add({Notice::Tone::Good, fmt::format("The rule {} {}.", rule.text(), done),
               Offer{"Switch to it", cmd::ChangeRule{rule}}});
}

/// What an export of `area` writes.
struct Exported {
  Exported(const World& world, const Settings& settings, const Rect& area)
      : metadata(area.empty() ? world.metadata() : selectionMetadata(world)),
        cells(world.cells(), area.empty() ? kPlane : area),
        detail(settings.bareExport ? Detail::Bare : Detail::Whole) {}

  Metadata metadata;
  ClippedCells cells;
  Detail detail;
};

}  // namespace

ReadOptions readOptionsFor(const World& world, const WorkspaceOptions& options, bool mayStayTree,
                           Outside outside) {
  return {.memoryBudget = world.factory().memory->limit(),
          .gridSize = outside == Outside::RemoveEdges ? std::optional(Size{}) : std::nullopt,
          .keepsTree = mayStayTree && world.factory().type.holdsTrees,
          .ruleFolders = options.ruleFolders,
          .clips = outside == Outside::LeaveOut};
}

Task<> replaceWork(Document& document, Notices& notices, Snapshot start,
                   std::optional<WorkKeeper::Old> old) {
  // A pattern that was only looked at can be opened again.
  const bool isAsOpened = document.world().revision() == document.openedRevision;
  if (!old) old = isAsOpened ? WorkKeeper::Old::KeepIfWork : WorkKeeper::Old::Keep;
  co_await startOver(document, notices, std::move(start), *old);
  document.editor.soup.size = kDefaultGridSize;  // The last grid's size says nothing of this world.
  document.simulation.pause();
  document.navigator.fit(document.world(), true);
}

void nameAfterFile(Description& description, const std::filesystem::path& path) {
  if (!description.name.empty() || !isPatternFileName(path)) return;
  const std::filesystem::path unpacked =
      lowerCase(path.extension().string()) == ".gz" ? path.stem() : path;
  description.name = printable(unpacked.stem().string());
}

Task<std::string> textOnClipboard(const Clipboard& clipboard) {
  std::string text = co_await clipboard.read();
  if (text.empty()) throw InputError("the clipboard holds no text");
  co_return text;
}

Task<Pattern> readText(std::string text, const char* name, ReadOptions options) {
  constexpr std::size_t kLongestName = 60;
  const LibraryEntry* entry = text.size() < kLongestName ? findInLibrary(text) : nullptr;
  return readPatternText(entry != nullptr ? std::string(entry->rle) : std::move(text), name,
                         std::move(options));
}

Task<std::string> exportText(const World& world, const Settings& settings, Rect area) {
  const Exported exported(world, settings, area);
  co_return co_await rleText(exported.metadata, exported.cells, exported.detail);
}

Task<> cmd::OpenFile::run(Session& session) const { return openIn(session.document(), session); }

Task<> cmd::OpenFile::openIn(Document& document, Session& session) const {
  const WorkspaceOptions& options = session.options;
  Notices& notices = session.notices;
  notices.dismissErrorsIn(printable(path.filename().string()));
  if (isLessonPath(path)) {
    Task<> lesson =
        openLesson(document, session, lessonTextOf(path), printable(path.filename().string()));
    co_return co_await std::move(lesson);
  }
  if (isRuleFilePath(path)) {
    openRuleFile(options, notices, path);
    co_return;
  }
  try {
    Task<Pattern> reading =
        readPatternFile(path, readOptionsFor(document.world(), options, true, outside));
    Pattern pattern = co_await std::move(reading);
    nameAfterFile(pattern.metadata.description, path);
    co_await openPattern(document, notices, std::move(pattern), outside);
    session.settings.noteRecentFile(absolute(path).string());
  } catch (const InputError& error) {
    askAboutCellsOutside(error, *this, notices);
  }
}

Task<> cmd::OpenPattern::run(Document& document, Notices& notices) const {
  return openPattern(document, notices, pattern, Outside::Ask);
}

Task<> cmd::RestoreEarlierWork::run(Document& document, Notices& notices) const {
  const SavedState state = co_await readSavedState(openFile(path));
  co_await replaceWork(document, notices, state.snapshot, WorkKeeper::Old::ForEarlierWork);
  if (const auto camera = cameraIn(state.view)) {
    document.navigator.jumpTo(camera->centre, camera->scale);
  }
}

Task<> cmd::ImportText::run(Document& document, const WorkspaceOptions& options,
                            Notices& notices) const {
  const Topology grid = document.metadata().topology;
  try {
    Task<Pattern> reading =
        readText(text, "the text",
                 readOptionsFor(document.world(), options, grid.edge == Edge::Grow, outside));
    Pattern pattern = co_await std::move(reading);
    if (pattern.holdsAnother) {
      throw InputError("the text holds more than one pattern: keep just one");
    }
    adoptGrid(pattern, grid);
    co_await openPattern(document, notices, std::move(pattern), outside);
  } catch (const InputError& error) {
    askAboutCellsOutside(error, *this, notices);
  }
}

Task<> cmd::OpenClipboard::run(Document& document, const Clipboard& clipboard,
                               const WorkspaceOptions& options, Notices& notices) {
  ImportText open;
  open.text = co_await textOnClipboard(clipboard);
  co_await open.run(document, options, notices);
}

Task<> cmd::ExportText::run(const World& world, const Settings& settings) const {
  const Rect everything;
  *text = co_await exportText(world, settings, everything);
}

Task<> cmd::ExportFile::run(const World& world, const Editor& editor, Settings& settings,
                            Notices& notices) const {
  const Exported exported(world, settings, onlySelection ? requireSelection(editor) : Rect{});
  PatternWriter writer(path, exported.metadata.rule);
  const std::vector<std::string> warnings =
      co_await writer.write(exported.metadata, exported.cells, exported.detail);
  settings.noteRecentFile(path.string());
  saySaved(notices, path);
  notices.warn(warnings);
}

void cmd::SaveText::run(Notices& notices) const {
  FileSink file(path);
  file.write(text);
  file.commit();
  saySaved(notices, path);
}

void cmd::SavePicture::run(Notices& notices) const {
  const auto writer = PictureWriter::open(path, picture.size);
  writer->add(picture);
  writer->finish();
  saySaved(notices, path);
}

}  // namespace lifescope
