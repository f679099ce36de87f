#pragma once

#include "app/editing/editor.h"
#include "app/editing/navigator.h"
#include "app/editing/preview.h"
#include "app/notes/notes_history.h"
#include "app/notes/presentation.h"
#include "app/notices.h"
#include "app/settings.h"
#include "app/sources/lessons.h"
#include "app/study/run_replayer.h"
#include "app/study/study.h"
#include "app/work_keeper.h"

namespace lifescope {

/// The density that came with a named rule. Undoing that change of rule takes the density back too.
struct DensityChange {
  std::weak_ptr<Timeline::Event> event;
  double before = 0;
  double after = 0;
};

/// A restart of the timeline with the same pattern, as by "Make this generation 0". Undo and redo
/// take the notes across it.
struct Restart {
  std::weak_ptr<Timeline::Event> before;
  std::weak_ptr<Timeline::Event> after;
};

/// One world with its history, selection, camera and studies. The window shows each in a tab.
struct Document {
  /// It holds an empty world until `adopt`. The settings, which are saved with the world, and the
  /// notices, which tell of the simulation's events, must outlive it.
  Document(const EngineFactory& factory, const Settings& settings, Notices& notices,
           Threads threads);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  const World& world() const { return simulation.world(); }
  const Metadata& metadata() const { return world().metadata(); }
  /// The pattern's name, which may be empty.
  const std::string& name() const { return unreadName ? *unreadName : metadata().description.name; }
  /// Whether it has no cells and no history, so that a pattern may take its place.
  bool isBlank() const { return world().summary().bounds.empty() && !canUndo(); }
  bool canUndo() const { return notesHistory.canUndo(simulation) || simulation.canUndo(); }
  bool canRedo() const { return notesHistory.canRedo(simulation) || simulation.canRedo(); }

  /// Brings in the first world, fitted, with nothing to undo.
  Task<> adopt(Snapshot start);
  /// Adds to `restarts` the one that has just led from `before` to the present.
  void noteRestart(const std::shared_ptr<Timeline::Event>& before);
  void play() { simulation.play(now); }
  /// Advances the world by what is due, up to `deadline`, with the live verifier following along.
  Task<> runOneFrame(Settings& settings, const Engines& engines, Deadline deadline);
  /// Pauses, flies to the cell in which two engines differ, and says so.
  void showMismatch(const Mismatch& mismatch);
  /// Previews while cells float over a paused world. Returns whether the preview has changed.
  bool keepPreviewCurrent(const Settings& settings, const Engines& engines, Deadline deadline);
  /// Fits the pencil, the soup's options, the script and Identify's answer to the world. Call it
  /// after each command.
  void keepToolsInStep();

  Simulation simulation;
  WorkKeeper keeper;
  Editor editor;
  Navigator navigator;
  Presentation presentation;
  NotesHistory notesHistory;
  Study study;
  Previewer previewer;
  RunReplayer replayer;
  std::optional<LessonPlace> lesson;
  /// `World::revision` just after a file or a library pattern was last opened.
  std::uint64_t openedRevision = 0;
  std::vector<DensityChange> densityChanges;
  std::vector<Restart> restarts;
  /// Set for a saved tab whose world has not been read, as happens only when it is first shown.
  std::optional<std::string> unreadName;
  Pace hiddenPace;  ///< The tab's pace while it is not shown. That of a shown tab is in the
                    ///< settings.
  /// Set while a new tab holds only a stand-in, to which undo must not go back.
  bool awaitsFirstWorld = false;
  bool hasFailedToSave = false;  ///< Whether the save failed when the tab was last hidden.
  double now = 0;                ///< The time of the present frame, in seconds.

 private:
  void tell(const SimulationEvent& event);
  /// Says so, once, if the graphics driver has made Auto leave the GPU.
  void tellOfDriverLimit();
  /// Gives the live verifier its time. Returns false while the world must wait for it.
  bool verifyAlong(const Engines& engines, Deadline deadline);

  Notices* notices_;
  std::string toldDriverLimit_;
};

/// Reads a soup's size and seed from its first comment, so that the panel shows them again after an
/// undo or a restart. Empty for any other pattern.
std::optional<SoupOptions> soupOptionsIn(const Description& description);
/// The metadata of a selection, which has neither the whole pattern's name nor its grid. Only
/// triangles that would point the other way on the plane keep their grid.
Metadata selectionMetadata(const World& world);

}  // namespace lifescope
