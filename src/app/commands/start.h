// The first command and the last.
#pragma once

#include "app/workspace_parts.h"

namespace lifescope {
namespace cmd {

/// Brings in the first world: the one given, or else the saved one, or else a soup.
struct Start {
  std::optional<Snapshot> world = {};
  std::optional<std::uint64_t> seed = {};  ///< Set if `world` is a soup.
  std::optional<double> density = {};
  std::vector<std::string> warnings = {};
  bool play = false;  ///< A soup always does.
  bool verifyWhileRunning = false;
  std::optional<double> speed = {};
  Task<> run(WorkspaceParts& parts) const;
};

struct Quit {
  static void run(WorkspaceParts& parts) { parts.hasQuit = true; }
};

}  // namespace cmd

/// Opens the folder of saved states, if there is one, and takes the settings from it.
void readSavedSettings(WorkspaceParts& parts);

}  // namespace lifescope
