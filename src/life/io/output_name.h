#pragma once

#include <filesystem>
#include <string>

namespace lifescope {

/// What the name of a file to be written says about its contents.
struct OutputName {
  std::string extension;  ///< Before any ".gz", and in lower case, such as ".csv".
  /// Whether the extension is that of a well-known format. It is not in "-", "run.17", "a.bak" or
  /// the names that mktemp gives, so those may hold anything.
  bool promisesFormat = false;
  bool isPacked = false;  ///< Whether the name ends in ".gz".
};

OutputName outputNameOf(const std::filesystem::path& path);

}  // namespace lifescope
