#pragma once

#include "app/clipboard.h"
#include "app/comparison.h"
#include "app/document.h"
#include "app/explorer/rule_explorer.h"
#include "app/gallery.h"
#include "gpu/engine/gpu_type.h"
#include "life/core/text.h"

namespace lifescope {

/// What a workspace is made with.
struct WorkspaceOptions {
  EngineType engine = kAutoEngine;
  /// The budget of all engines. Without it, each takes the default of its hardware.
  std::shared_ptr<MemoryBudget> memory = {};
  GpuSettings gpu = {};
  /// If set, it takes the place of each engine's own maker.
  std::function<EngineFactory(const EngineType&, const GpuSettings&)> makeFactory = {};
  /// Where work is saved. Without it, nothing is read or saved.
  std::optional<std::filesystem::path> stateFolder = {};
  std::vector<std::filesystem::path> ruleFolders = {};
  Threads threads = Threads::Allowed;
  /// Without it, copying and pasting stay inside the session.
  std::optional<SystemClipboard> clipboard = {};
  /// Receives each error that becomes a notice.
  Notices::Log logError = [](std::string_view) {};
};

/// What all open documents share, and the documents themselves. Only commands change it.
struct Session {
  /// It starts with one empty document.
  explicit Session(WorkspaceOptions givenOptions);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  /// The document that is shown, on which commands act.
  Document& document() { return *documents[shown]; }
  const Document& document() const { return *documents[shown]; }
  Parts parts();
  /// An empty document for a further tab, which the caller adds to `documents`. It is saved as
  /// `tab`, or else as a new one. Without `engine`, it has that of the options.
  std::unique_ptr<Document> makeDocument(std::optional<StateStore::Tab> tab = {},
                                         std::optional<EngineType> engine = {});
  std::size_t indexOf(const Document& open) const;
  /// Puts `pair` into the settings, to be saved. Call it when the pair or an engine changes, or a
  /// tab is closed.
  void notePair();
  /// The two tabs that are side by side. Null if there are none, or another tab is shown.
  Comparison* comparison() { return pair && pair->holds(document()) ? &*pair : nullptr; }
  const Comparison* comparison() const {
    return pair && pair->holds(document()) ? &*pair : nullptr;
  }

  /// The index of the tab whose lesson is on show: the one that is shown, unless only the tab
  /// beside it is in a lesson.
  std::size_t lessonTab() const;

  const WorkspaceOptions options;
  const Engines engines;
  Settings settings;
  Clipboard clipboard;
  Notices notices;
  Gallery gallery;
  LessonShelf lessons;
  RuleExplorer explorer;
  std::vector<std::unique_ptr<Document>> documents;  ///< Never empty.
  std::size_t shown = 0;
  std::optional<Comparison> pair;  ///< It is kept while a third tab is shown.
  bool hasQuit = false;
};

}  // namespace lifescope
