#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <vector>

#include "platform/platform.h"
#include "world/saved_state.h"

namespace lifescope {

/// The folder of saved states: the one that comes back at the next start, and earlier work that
/// was put aside. Only the first window to open it saves the former; any other saves among the
/// latter.
class StateStore {
 public:
  struct EarlierWork {
    std::filesystem::path path;
    std::string label;
  };

  /// Throws a `MachineError` if the folder cannot be written.
  explicit StateStore(std::filesystem::path folder);

  bool isFirstWindow() const { return lock_ != nullptr; }

  /// Empty if nothing was saved. If the file cannot be read, it is set aside under a new name and
  /// this throws an `InputError` that says so.
  std::optional<SavedState> load(SavedPart part, const Progress& progress = {});
  /// Moves the saved state among the earlier work, so that the next save does not replace it.
  void putSavedAside();

  /// Both write on another thread, after any write before them. `finish` reports their failure.
  void save(SavedState state);
  void saveAsEarlier(SavedState state);
  bool isWriting() const;
  /// Waits for the last write, and throws its error if it had one.
  void finish();

  /// Newest first.
  std::vector<EarlierWork> earlierWork() const;

 private:
  std::filesystem::path unusedName(std::string_view kind) const;
  std::vector<std::filesystem::path> earlierFiles() const;
  void writeLater(SavedState state, std::filesystem::path path);
  void prune() const;

  std::filesystem::path folder_;
  std::filesystem::path shared_;  ///< The state that comes back.
  std::unique_ptr<FileLock> lock_;
  std::filesystem::path own_;     ///< Where this window saves.
  bool lostEarlierWork_ = false;  ///< Only the writes touch it, one after another.
  std::future<void> writing_;
};

}  // namespace lifescope
