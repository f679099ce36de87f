#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "ui/layout.h"
#include "ui/workspace_link.h"

namespace lifescope {

/// The dialog for `Layout::fileRequest`. It asks before a file is overwritten.
class FilePicker {
 public:
  void draw(WorkspaceLink workspace, std::optional<FileRequest>& request);

 private:
  struct Entry {
    bool isFile = false;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  /// Gives the name or path that was chosen, if any.
  std::optional<std::string> drawList(std::span<const std::string> recentFiles);
  /// Gives whether the request is done with.
  bool choose(WorkspaceLink workspace, const FileRequest& request, const std::string& typed);

  bool wasOpen_ = false;
  bool wantsKeyboard_ = false;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
};

}  // namespace lifescope
