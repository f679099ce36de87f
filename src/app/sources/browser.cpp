#include "app/sources/browser.h"

#include <algorithm>
#include <deque>

#include "app/sources/lesson_reader.h"
#include "life/core/text.h"
#include "life/formats/format.h"
#include "life/formats/pattern_io.h"
#include "life/formats/rule_search.h"
#include "life/io/archive.h"

namespace lifescope {
namespace {

bool isListed(const std::filesystem::path& file, const std::string& savedAs) {
  if (savedAs.empty()) return isPatternFileName(file) || isRuleFilePath(file) || isLessonPath(file);
  if (isPatternFileName("pattern" + savedAs)) return isPatternFileName(file);
  return lowerCase(file.extension().string()) == savedAs;
}

bool holdsEvery(const std::string& name, const std::vector<std::string>& words) {
  return std::ranges::all_of(
      words, [&](const std::string& word) { return name.find(word) != std::string::npos; });
}

Browser::Entry entryOf(const std::filesystem::path& path, const std::filesystem::path& folder,
                       bool isFolder) {
  const std::string label = printable(path.lexically_relative(folder).generic_string());
  return {path, label, isFolder, lowerCase(label)};
}

/// The files and folders in one folder of an archive, or with `isDeep` all the files below it.
std::vector<Browser::Entry> entriesIn(const ArchivePath& inside,
                                      const std::filesystem::path& folder, bool isDeep) {
  const std::string prefix = inside.name.empty() ? "" : inside.name + "/";
  std::vector<Browser::Entry> entries;
  for (const std::string& name : filesInArchive(inside.archive)) {
    if (!name.starts_with(prefix) || !isListed(name, "")) continue;
    const std::size_t slash = isDeep ? std::string::npos : name.find('/', prefix.size());
    const std::filesystem::path path = inside.archive / name.substr(0, slash);
    if (entries.empty() || entries.back().path != path) {
      entries.push_back(entryOf(path, folder, slash != std::string::npos));
    }
  }
  return entries;
}

Task<FilePreview> previewOf(std::filesystem::path file,
                            std::vector<std::filesystem::path> ruleFolders) {
  constexpr std::uint64_t kMostBytes = 256 << 20;
  FilePreview preview;
  try {
    if (isRuleFilePath(file)) {
      preview.metadata.rule = readRuleFileAt(file);
      preview.metadata.description.comments.emplace_back(
          "A rule file. Opening it installs the rule.");
      co_return preview;
    }
    if (isLessonPath(file)) {
      const Lesson lesson = readLesson(lessonTextOf(file));
      preview.metadata.description.name = lesson.title;
      preview.metadata.description.comments.emplace_back("A lesson. Opening it starts it.");
      co_return preview;
    }
    const ReadOptions options{.rule = std::nullopt,
                              .memoryBudget = kMostBytes,
                              .keepsTree = true,
                              .ruleFolders = std::move(ruleFolders)};
    const Pattern pattern = co_await readPatternFile(file, options);
    const CellSource& cells =
        pattern.tree ? static_cast<const CellSource&>(*pattern.tree) : pattern.cells;
    preview = {pattern.metadata, cells.bounds(),
               pattern.tree ? pattern.tree->count().population : pattern.cells.population(),
               sketchOf(cells)};
  } catch (const InputError& error) {
    preview.problem = error.what();
  } catch (const MachineError& error) {
    preview.problem = error.what();
  } catch (const std::bad_alloc&) {
    preview.problem = "there is not enough memory";
  }
  co_return preview;
}

}  // namespace

bool isBrowsable(const std::filesystem::path& path) {
  std::error_code unknown;
  if (is_directory(path, unknown)) return true;
  const std::optional<ArchivePath> inside = splitAtArchive(path);
  return inside && (inside->name.empty() || !isListed(path, ""));
}

Task<Browser::Listing> Browser::listFolder(std::filesystem::path folder, std::string extension,
                                           bool isDeep) {
  Listing listing;
  std::size_t seen = 0;
  // Breadth first, so that a search which is cut short has covered the nearest files.
  for (std::deque<std::filesystem::path> open(1, folder); !open.empty(); open.pop_front()) {
    std::error_code problem;
    std::filesystem::directory_iterator at(open.front(), problem);
    if (problem && open.front() == folder) {
      listing.remark = "This folder cannot be opened: " + problem.message();
    }
    for (; at != std::filesystem::directory_iterator() && ++seen <= kMostSearched;
         at.increment(problem)) {
      co_await Progress("Listing files");
      if (at->path().filename().string().starts_with('.')) continue;
      const bool isFolder = at->is_directory(problem);
      const bool isArchive =
          extension.empty() && lowerCase(at->path().extension().string()) == ".zip";
      if (isFolder && isDeep) {
        if (!at->is_symlink(problem)) open.push_back(at->path());
      } else if (isFolder || isArchive ||
                 (at->is_regular_file(problem) && isListed(at->path(), extension))) {
        listing.entries.push_back(entryOf(at->path(), folder, isFolder || isArchive));
      }
    }
    if (seen <= kMostSearched) continue;
    listing.remark =
        fmt::format("Only the first {} names were looked at.", withCommas(kMostSearched));
    break;
  }
  co_return listing;
}

Task<Browser::Listing> Browser::list(std::filesystem::path folder, std::string extension,
                                     bool isDeep) {
  Listing listing;
  try {
    if (const std::optional<ArchivePath> inside = splitAtArchive(folder)) {
      listing.entries = entriesIn(*inside, folder, isDeep);
    } else {
      listing = co_await listFolder(folder, extension, isDeep);
    }
  } catch (const Error& error) {
    listing.remark = asSentence(error.what());
  }
  std::ranges::sort(listing.entries, [](const Entry& a, const Entry& b) {
    return a.isFolder != b.isFolder ? a.isFolder : a.key < b.key;
  });
  if (!isDeep && folder.has_relative_path()) {
    listing.entries.insert(listing.entries.begin(), {folder.parent_path(), "..", true});
  }
  co_return listing;
}

void Browser::startListing() {
  listing_.reset();
  shown_.clear();
  listed_ = {};
  listing_ = std::make_unique<Job<Listing>>(list(folder_, extension_, !words_.empty()), threads_);
}

void Browser::enter(const std::filesystem::path& folder, std::string extension) {
  std::error_code unknown;
  folder_ = std::filesystem::weakly_canonical(folder, unknown);
  extension_ = std::move(extension);
  words_.clear();
  libraryMatches_.clear();
  look(std::filesystem::path());
  startListing();
}

void Browser::search(const std::string& words) {
  const bool wasDeep = !words_.empty();
  words_.clear();
  for (const std::string_view word : split(words)) words_.push_back(lowerCase(word));
  libraryMatches_.clear();
  named_ = findInLibrary(words);
  for (const LibraryEntry& entry : patternLibrary()) {
    const std::string name = lowerCase(entry.name());
    if (&entry != named_ && (words_.empty() || !holdsEvery(name, words_))) continue;
    libraryMatches_.push_back({.path = {},
                               .label = capitalised(entry.name()) + ", from the library",
                               .key = nameKey(&entry == named_ ? words : name),
                               .inLibrary = &entry});
  }
  if (wasDeep == words_.empty()) startListing();
  filter();
}

void Browser::filter() {
  shown_.clear();
  for (const Entry& entry : listed_.entries) {
    if (holdsEvery(entry.key, words_)) shown_.push_back(&entry);
  }
  const std::string firstFile = shown_.empty() ? "" : nameKey(shown_[0]->path.stem().string());
  for (const Entry& entry : libraryMatches_) {
    if (entry.inLibrary == named_) {
      shown_.insert(shown_.begin() + (firstFile == entry.key ? 1 : 0), &entry);
    } else {
      shown_.push_back(&entry);
    }
  }
}

void Browser::look(const std::filesystem::path& file) {
  if (std::exchange(looked_, file) == file && lookedInLibrary_ == nullptr) return;
  lookedInLibrary_ = nullptr;
  previewing_.reset();
  preview_.reset();
  if (!file.empty()) {
    previewing_ = std::make_unique<Job<FilePreview>>(previewOf(file, ruleFolders_), threads_);
  }
}

void Browser::look(const Entry& entry) {
  if (entry.inLibrary != nullptr && entry.inLibrary == lookedInLibrary_) return;
  look(entry.isFolder ? std::filesystem::path() : entry.path);
  if (entry.inLibrary == nullptr) return;
  lookedInLibrary_ = entry.inLibrary;
  const Pattern& pattern = entry.inLibrary->pattern;
  preview_ = {pattern.metadata, pattern.cells.bounds(), pattern.cells.population(),
              sketchOf(pattern.cells)};
}

void Browser::work(Deadline deadline) {
  if (listing_ && listing_->work(deadline)) {
    listed_ = std::exchange(listing_, nullptr)->finish();
    filter();
  }
  if (previewing_ && previewing_->work(deadline)) {
    preview_ = std::exchange(previewing_, nullptr)->finish();
  }
}

}  // namespace lifescope
