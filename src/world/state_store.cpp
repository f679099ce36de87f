#include "world/state_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/rule_text.h"
#include "core/soup.h"
#include "core/text.h"

namespace lifescope {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kEarlier = "earlier";
constexpr std::uintmax_t kMostKeptBytes = 1 << 30;

/// The newest few states of one kind are kept whatever their size, and more while they stay small.
struct Quota {
  std::size_t always;
  std::size_t most;
  std::size_t count = 0;
  std::uintmax_t bytes = 0;

  bool admits(std::uintmax_t size) {
    bytes += size;
    return ++count <= always || (count <= most && bytes <= kMostKeptBytes);
  }
};

/// Empty if the file cannot be read.
std::optional<Snapshot> headerOf(const fs::path& path) {
  try {
    return readSavedState(openFile(path), SavedPart::Header).snapshot;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

fs::file_time_type timeOf(const fs::path& path) {
  std::error_code gone;
  return fs::last_write_time(path, gone);
}

}  // namespace

StateStore::StateStore(fs::path folder)
    : folder_(std::move(folder)), shared_(folder_ / "state.lifescope") {
  std::error_code problem;
  fs::create_directories(folder_, problem);
  if (problem) {
    throw MachineError("cannot make {}: {}", printable(folder_.string()), problem.message());
  }
  lock_ = FileLock::tryAcquire(folder_ / "lock");
  own_ = lock_ ? shared_ : unusedName(kEarlier);
  // A draft this old was left by a window that was killed while saving.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, problem)) {
    const auto age = fs::file_time_type::clock::now() - timeOf(entry);
    if (entry.path().extension() == ".tmp" && age > std::chrono::minutes(10)) {
      fs::remove(entry, problem);
    }
  }
}

fs::path StateStore::unusedName(std::string_view kind) const {
  return folder_ / fmt::format("{}-{}-{}.lifescope", kind,
                               localTimeText(std::time(nullptr), "%Y%m%d-%H%M%S"), randomSeed());
}

std::optional<SavedState> StateStore::load(SavedPart part, const Progress& progress) {
  std::error_code problem;
  if (!fs::exists(shared_, problem)) return std::nullopt;
  try {
    return readSavedState(openFile(shared_), part, progress);
  } catch (const InputError& error) {
    if (!isFirstWindow()) throw InputError("the saved state cannot be read: {}", error.what());
    fs::path kept = unusedName("unreadable");
    fs::rename(shared_, kept, problem);
    if (problem) {
      own_ = unusedName(kEarlier);
      kept = shared_;
    }
    throw InputError("the saved state cannot be read: {}. It is kept as {}", error.what(),
                     printable(kept.string()));
  }
}

void StateStore::putSavedAside() {
  std::error_code problem;
  if (own_ != shared_ || !fs::exists(shared_, problem)) return;
  fs::rename(shared_, unusedName(kEarlier), problem);
  if (problem) own_ = unusedName(kEarlier);
  prune();
}

void StateStore::writeLater(SavedState state, fs::path path) {
  writing_ = std::async(std::launch::async, [this, earlier = std::move(writing_),
                                             state = std::move(state),
                                             path = std::move(path)]() mutable {
    // A future keeps its task, so what the task holds is moved out to be freed when it ends.
    std::future<void> before = std::move(earlier);
    const SavedState saving = std::move(state);
    if (before.valid()) before.wait();
    // Earlier work that could not be written may have no other copy than the saved state.
    if (path == shared_ && std::exchange(lostEarlierWork_, false)) {
      std::error_code absent;
      fs::rename(shared_, unusedName(kEarlier), absent);
    }
    const bool lostBefore = std::exchange(lostEarlierWork_, lostEarlierWork_ || path != shared_);
    FileSink file(path);
    writeSavedState(file, saving);
    lostEarlierWork_ = lostBefore;
    if (path != shared_) prune();
    if (before.valid()) before.get();
  });
}

void StateStore::save(SavedState state) { writeLater(std::move(state), own_); }

void StateStore::saveAsEarlier(SavedState state) {
  writeLater(std::move(state), unusedName(kEarlier));
}

bool StateStore::isWriting() const {
  return writing_.valid() &&
         writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void StateStore::finish() {
  if (writing_.valid()) writing_.get();
}

std::vector<fs::path> StateStore::earlierFiles() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code problem;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, problem)) {
    if (entry.path().filename().string().starts_with(kEarlier)) {
      dated.emplace_back(timeOf(entry), entry);
    }
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<fs::path> files(dated.size());
  std::ranges::transform(dated, files.begin(), [](const auto& entry) { return entry.second; });
  return files;
}

// What was only opened or run has a quota of its own, so no amount of it pushes out a drawing.
void StateStore::prune() const {
  Quota work{.always = 3, .most = 30};
  Quota reproducible{.always = 1, .most = 10};
  for (const fs::path& path : earlierFiles()) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(path, gone);
    const std::optional<Snapshot> header = headerOf(path);
    Quota& quota = header && header->isReproducible ? reproducible : work;
    if (!gone && !quota.admits(size)) fs::remove(path, gone);
  }
}

std::vector<StateStore::EarlierWork> StateStore::earlierWork() const {
  std::vector<EarlierWork> list;
  for (const fs::path& path : earlierFiles()) {
    if (path == own_) continue;
    const auto age = std::chrono::duration_cast<std::chrono::seconds>(
        fs::file_time_type::clock::now() - timeOf(path));
    std::string label = localTimeText(std::time(nullptr) - age.count(), "%d %b %H:%M  ");
    if (const std::optional<Snapshot> header = headerOf(path)) {
      const Setting& setting = header->setting;
      label += fmt::format(
          "{}, gen. {}",
          setting.description.name.empty() ? "Untitled" : excerpt(setting.description.name),
          withCommas(setting.generation));
    } else {
      label += "unreadable";
    }
    list.push_back({path, label});
  }
  return list;
}

}  // namespace lifescope
