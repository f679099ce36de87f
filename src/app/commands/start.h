// Commands for the session as a whole.
#pragma once

#include "app/session.h"

namespace lifescope {
namespace cmd {

/// Brings in the first world: the one given, or else the saved one, or else a soup. A given world
/// takes the place of a single saved tab, and joins several.
struct Start {
  std::optional<Snapshot> world = {};
  std::optional<std::uint64_t> seed = {};  ///< Set if `world` is a soup.
  std::optional<double> density = {};
  std::vector<std::string> warnings = {};
  bool play = false;  ///< A soup always plays.
  bool verifyWhileRunning = false;
  std::optional<double> speed = {};
  std::vector<Snapshot> moreWorlds = {};             ///< Each gets a tab after that of `world`.
  std::optional<std::filesystem::path> lesson = {};  ///< A file that is opened last, as if dropped.
  bool awaitsLink = false;  ///< If so, no soup is made that the link would only replace.
  Task<> run(Session& session) const;
};

/// Runs several commands as one, and stops at the first that fails. Each treats floating cells as
/// it does when sent alone.
struct InTurn {
  static constexpr Floating kFloating = Floating::Stays;
  std::vector<Command> commands;
  Task<> run(Session& session) const;
};

struct Quit {
  static void run(Session& session) { session.hasQuit = true; }
};

}  // namespace cmd

/// Opens the folder of saved work, if there is one. It gives each saved tab a document, shows the
/// one that was shown last, and takes the settings from that. No world is read yet.
void readSavedTabs(Session& session);
/// What came of reading a saved tab.
enum class Restored {
  Whole,
  Nothing,  ///< No world was saved, or it cannot be used, and then a notice says why.
  NoRoom,   ///< The memory budget cannot hold it now.
};
/// Reads a document's saved world, speed and camera. Without `mayWaitForRoom`, a world that does
/// not fit counts as one that cannot be used.
Task<Restored> restore(Document& document, Notices& notices, bool mayWaitForRoom);

}  // namespace lifescope
