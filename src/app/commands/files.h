// Commands that read and write files and text.
#pragma once

#include "app/session.h"
#include "life/picture/picture.h"

#include "life/picture/picture_writer.h"
#include "life/world/snapshot.h"

namespace lifescope {

/// What opening a pattern does with cells that lie outside the pattern's own grid.
enum class Outside { Ask, LeaveOut, RemoveEdges };

namespace cmd {

/// Installs a rule file, starts a lesson, and opens any other file as a pattern.
struct OpenFile {
  std::filesystem::path path;
  Outside outside = Outside::Ask;
  Task<> run(Session& session) const;
  /// The same, for a document that is not shown yet.
  Task<> openIn(Document& document, Session& session) const;
};

struct OpenPattern {
  Pattern pattern;
  Task<> run(Document& document, Notices& notices) const;
};

struct RestoreEarlierWork {
  std::filesystem::path path;
  Task<> run(Document& document, Notices& notices) const;
};

/// Centres the pattern on a cleared grid, enlarged if need be, with its rule.
struct ImportText {
  std::string text;
  Outside outside = Outside::Ask;
  Task<> run(Document& document, const WorkspaceOptions& options, Notices& notices) const;
};

/// As `ImportText`, for the clipboard's text.
struct OpenClipboard {
  static Task<> run(Document& document, const Clipboard& clipboard, const WorkspaceOptions& options,
                    Notices& notices);
};

/// Puts the whole pattern, as RLE, in `text`.
struct ExportText {
  std::shared_ptr<std::string> text;
  Task<> run(const World& world, const Settings& settings) const;
};

struct ExportFile {
  std::filesystem::path path;
  bool onlySelection = false;
  Task<> run(const World& world, const Editor& editor, Settings& settings, Notices& notices) const;
};

struct SaveText {
  std::filesystem::path path;
  std::string text;
  void run(Notices& notices) const;
};

struct SavePicture {
  std::filesystem::path path;
  Picture picture;
  void run(Notices& notices) const;
};

}  // namespace cmd

/// The options for reading a pattern, within the budget of the world's engine.
ReadOptions readOptionsFor(const World& world, const WorkspaceOptions& options, bool mayStayTree,
                           Outside outside);

/// Call it in the handler of `error`. If its cause is cells outside the grid, this asks what to do
/// with them, and the answer sends `command` again. Any other error is thrown on.
template <typename Opening>
void askAboutCellsOutside(const InputError& error, Opening command, Notices& notices) {
  if (error.cause() != Cause::CellsOutsideGrid) throw;
  const auto with = [&](Outside outside) {
    command.outside = outside;
    return Command(command);
  };
  notices.ask({"Some cells lie outside the grid",
               asSentence(printable(error.what())),
               {"Remove the edges", with(Outside::RemoveEdges)},
               Offer{"Leave them out", with(Outside::LeaveOut)}});
}

/// Brings in another world, paused and fitted. Unless `old` says otherwise, the one that it
/// replaces is kept among the earlier work if it has changed since it was opened.
Task<> replaceWork(Document& document, Notices& notices, Snapshot start,
                   std::optional<WorkKeeper::Old> old = {});
/// Throws an `InputError` if the clipboard holds no text.
Task<std::string> textOnClipboard(const Clipboard& clipboard);
/// Reads a pattern in any format, or the name of one in the library. `name` stands in its errors.
Task<Pattern> readText(std::string text, const char* name, ReadOptions options);
/// The cells of `area` as RLE, or all if it is empty.
Task<std::string> exportText(const World& world, const Settings& settings, Rect area);

/// Gives a pattern that has no name that of its file, so that tabs and earlier work can be told
/// apart.
void nameAfterFile(Description& description, const std::filesystem::path& path);

}  // namespace lifescope
