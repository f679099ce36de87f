#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "life/core/job.h"
#include "life/formats/library.h"
#include "life/world/sketch.h"

namespace lifescope {

/// What the browser shows of a pattern before it is opened.
struct FilePreview {
  Metadata metadata = {};
  Rect bounds = {};
  Population population = 0;
  Sketch sketch = {};
  std::string problem = {};  ///< Why the file cannot be read, if it cannot.
};

/// Whether the browser goes into this: a folder, a zip archive, or a folder in one.
bool isBrowsable(const std::filesystem::path& path);

/// Lists folders and pattern files, searches them, and previews one. All reading goes on beside the
/// window, so a slow disk or a large file holds nothing up.
class Browser {
 public:
  struct Entry {
    std::filesystem::path path;
    std::string label;  ///< Printable; for a search, the path below the folder.
    bool isFolder = false;
    std::string key = {};                     ///< What a search looks through.
    const LibraryEntry* inLibrary = nullptr;  ///< Set if it is no file. It then has no path.
  };

  /// A search looks at no more than this many names.
  static constexpr std::size_t kMostSearched = 200'000;

  Browser(Threads threads, std::vector<std::filesystem::path> ruleFolders)
      : threads_(threads), ruleFolders_(std::move(ruleFolders)) {}

  /// Lists the folder's patterns, rule files, lessons and archives. With an `extension`, as for
  /// saving, it lists only the files that end in that, or for a pattern's, all patterns.
  void enter(const std::filesystem::path& folder, std::string extension = "");
  /// Narrows the entries to the files, in the folder and all below it, whose paths hold every word.
  /// A pattern of the library that has just that name comes first, unless a file has it too. Those
  /// whose names hold every word come last.
  void search(const std::string& words);
  /// Starts a preview of the file. An empty path ends the preview.
  void look(const std::filesystem::path& file);
  /// The same for an entry.
  void look(const Entry& entry);
  /// Takes in what has been read. Call it each frame.
  void work(Deadline deadline);
  bool isBusy() const { return listing_ || previewing_; }
  bool isListing() const { return listing_ != nullptr; }

  const std::filesystem::path& folder() const { return folder_; }
  /// Folders first, each kind by name.
  const std::vector<const Entry*>& entries() const { return shown_; }
  /// Why the list is empty or incomplete, if it is.
  const std::string& remark() const { return listed_.remark; }
  const std::optional<FilePreview>& preview() const { return preview_; }

 private:
  struct Listing {
    std::vector<Entry> entries;
    std::string remark;
  };

  static Task<Listing> list(std::filesystem::path folder, std::string extension, bool isDeep);
  static Task<Listing> listFolder(std::filesystem::path folder, std::string extension, bool isDeep);
  void startListing();
  void filter();

  Threads threads_;
  std::vector<std::filesystem::path> ruleFolders_;
  std::filesystem::path folder_;
  std::string extension_;
  std::vector<std::string> words_;
  std::unique_ptr<Job<Listing>> listing_;
  Listing listed_;
  std::vector<const Entry*> shown_;
  std::vector<Entry> libraryMatches_;
  const LibraryEntry* named_ = nullptr;  ///< The pattern whose whole name was searched for.
  std::filesystem::path looked_;
  const LibraryEntry* lookedInLibrary_ = nullptr;
  std::unique_ptr<Job<FilePreview>> previewing_;
  std::optional<FilePreview> preview_;
};

}  // namespace lifescope
