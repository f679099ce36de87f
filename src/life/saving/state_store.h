#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <vector>

#include "life/core/job.h"
#include "life/platform/platform.h"
#include "life/saving/saved_state.h"

namespace lifescope {

/// The folder of saved work. It holds the saved state, which comes back at the next start, and the
/// earlier work, which is the drawings and worlds that were put aside. Only the first window to
/// open the folder writes the saved state; any other window saves to a file among the earlier work.
class StateStore {
 public:
  struct EarlierWork {
    std::filesystem::path path;
    std::string time;
    std::string name = "Unreadable";
    std::string details = {};                   ///< The generation and the rule.
    std::string label = time + "  unreadable";  ///< The time, name and generation in one line.
  };
  /// Each tab of the window has a store and a saved state of its own. Later tabs have higher
  /// numbers.
  using Tab = std::int64_t;

  /// The store of the first of `savedTabs`. Throws a `MachineError` if the folder cannot be
  /// written.
  explicit StateStore(std::filesystem::path folder, Threads threads = Threads::Allowed);
  /// The store of another tab in the same window as `sibling`: one of `savedTabs`, or else a new
  /// one.
  StateStore(const StateStore& sibling, std::optional<Tab> tab);
  StateStore(const StateStore&) = delete;
  StateStore& operator=(const StateStore&) = delete;
  /// Waits for the writes that are still queued.
  ~StateStore();

  bool isFirstWindow() const { return window_->lock != nullptr; }
  /// The tabs that were saved when the folder was opened, in order. There is always one, though its
  /// file may be missing. A window other than the first gets only one.
  const std::vector<Tab>& savedTabs() const { return window_->savedTabs; }
  /// Waits for all writes and, unless one has failed, deletes this tab's saved state.
  void removeTab();

  /// Empty if nothing was saved. If the file cannot be read, it is set aside under a new name and
  /// this throws an `InputError` that says so.
  Task<std::optional<SavedState>> load(SavedPart part);
  /// Adds the saved state to the earlier work, so that it outlives the next save.
  void putSavedAside();

  // The next three functions queue a write. Writes run in the background, one after another, for as
  // long as `work` is called. No world is added to the earlier work if it is there already.
  void save(SavedState state) { enqueue(writeOwn(std::move(state))); }
  void saveAsEarlier(SavedState state);
  /// Saves among the earlier work, in place of the last drawing unless `closeDrawing` came since.
  void saveDrawing(SavedState state);
  void closeDrawing() { drawing_.clear(); }
  /// While this is off, newly queued writes delete no earlier work, even past the quotas.
  void setPruning(bool prunes) { prunes_ = prunes; }

  /// Lets the queued writes proceed. Throws the error of one that has failed; the rest still run.
  void work(Deadline deadline);
  bool isWriting() const { return job_.has_value(); }
  /// Whether a write is under way that has no thread, and so proceeds only inside `work`.
  bool needsTime() const { return job_ && job_->needsTime(); }
  /// Waits for all writes, and then throws the error of the first that failed.
  void finish();
  /// A counter that increases whenever the earlier work may have changed.
  std::uint64_t earlierChanges() const { return window_->earlierChanges; }

  /// Lists the earlier work, newest first.
  std::vector<EarlierWork> earlierWork() const;

 private:
  /// What the stores of one window's tabs share.
  struct WindowState {
    std::unique_ptr<FileLock> lock;
    std::vector<Tab> savedTabs;
    Tab lastTab = 0;
    std::atomic<std::uint64_t> earlierChanges{0};
  };

  void useTab(Tab tab);
  std::filesystem::path unusedName(std::string_view kind) const;
  std::vector<std::filesystem::path> earlierFiles() const;
  void enqueue(Task<> write);
  /// Writes the saved state, or this window's stand-in for it.
  Task<> writeOwn(SavedState state);
  Task<> writeEarlier(SavedState state, std::filesystem::path path, bool prunes);
  /// Whether the earlier work has a lasting copy of the world in this file.
  Task<bool> hasCopyOf(std::filesystem::path path) const;
  Task<> keepSavedState();
  /// Waits for the write under way, and starts the next.
  void endWrite();
  void prune() const;

  std::filesystem::path folder_;
  std::shared_ptr<WindowState> window_;
  std::filesystem::path shared_;  ///< This tab's saved state, which every window may read.
  std::filesystem::path own_;     ///< Where `save` writes: `shared_` in the first window.
  /// Set when the saved state may hold the only copy of some work, which `save` must not replace.
  std::atomic<bool> mustKeepSavedState_{false};
  std::filesystem::path drawing_;  ///< The file that `saveDrawing` replaces, if any.
  bool prunes_ = true;
  Threads threads_;
  std::deque<Task<>> waiting_;
  std::optional<Job<>> job_;
};

}  // namespace lifescope
