#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ui/desk.h"

namespace lifescope {

/// The dialog for `Desk::fileRequest`. It asks before a file is overwritten.
class FilePicker {
 public:
  void draw(Desk& desk);

 private:
  struct Entry {
    bool isFile = false;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  void drawList(Desk& desk, bool isSaving);
  void choose(Desk& desk, const std::string& typed);

  bool wasOpen_ = false;
  bool wantsKeyboard_ = false;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
};

}  // namespace lifescope
