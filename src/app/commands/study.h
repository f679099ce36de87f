// Commands that check the engines, and find out what a pattern is.
#pragma once

#include "app/workspace_parts.h"

namespace lifescope {
namespace cmd {

/// Runs two engines on from here, and compares every cell. The world itself stays.
struct Verify {
  Generation generations = 100;
  Task<> run(WorkspaceParts& parts) const;
};

struct SetLiveVerifying {
  bool on = true;
  void run(WorkspaceParts& parts) const;
};

/// In the background. Like the census, it takes the selection, or else everything.
struct Identify {
  static Task<> run(WorkspaceParts& parts);
};

struct TakeCensus {
  static Task<> run(WorkspaceParts& parts);
};

struct CloseCensus {
  static void actAtOnce(WorkspaceParts& parts);
};

/// Runs soups of the present rule on a torus, at densities from 5% to 95%, in the background.
struct Sweep {
  Coord side = 50;
  std::uint64_t trials = 40;
  Generation generations = 1000;
  void run(WorkspaceParts& parts) const;
};

struct CancelAnalysis {
  static void actAtOnce(WorkspaceParts& parts);
};

/// The camera flies along with the selected spaceship.
struct FollowSelection {
  static Task<> run(WorkspaceParts& parts);
};

}  // namespace cmd

/// Pauses, and flies to the cell.
void showMismatch(WorkspaceParts& parts, const Mismatch& mismatch);

}  // namespace lifescope
