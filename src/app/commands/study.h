// Commands that check the engines, and find out what a pattern is.
#pragma once

#include "app/session.h"

namespace lifescope::cmd {

/// Runs copies of the world on in two engines, in the background, and compares every cell. Under
/// Auto it checks the GPU engine as well as the one at work. Of a pattern that only HashLife can
/// hold, it takes the part in the middle of the view.
struct Verify {
  Generation generations = 100;
  Task<> run(const World& world, const Navigator& navigator, Study& study, const Engines& engines,
             Notices& notices) const;
};

struct SetLiveVerifying {
  bool on = true;
  void run(const World& world, Study& study, const Engines& engines) const;
};

/// Finds out in the background what the selection is, or with no selection the whole world.
struct Identify {
  static Task<> run(Document& document, const Engines& engines);
};

/// Counts the objects of the selection, or of the whole world, in the background.
struct TakeCensus {
  static Task<> run(Document& document);
};

/// Counts again, in the area of the last census.
struct RepeatCensus {
  static Task<> run(Document& document);
};

/// Selects the census's example of an object, or with no apgcode an active place, and flies there.
/// After generations have passed it follows a ship. If the object has gone, it only says so.
struct ShowCensusEntry {
  std::string apgcode;
  Task<> run(Document& document, Notices& notices) const;
};

struct CloseCensus {
  static void actAtOnce(Study& study);
};

/// Runs soups of the present rule on a torus, at densities from 5% to 95%, in the background.
/// It finds their lifespans too, unless there are too many to list.
struct Sweep {
  Coord side = 50;
  std::uint64_t trials = 40;
  Generation generations = 1000;
  void run(const World& world, Study& study, const Engines& engines) const;
};

struct CancelAnalysis {
  static void actAtOnce(Study& study);
};

/// The camera flies along with the selected spaceship, or with no selection the whole pattern.
struct FollowSelection {
  static Task<> run(Document& document, const Engines& engines);
};

/// If `area` holds one spaceship and nothing else, the camera flies along with it. An empty area
/// stands for the whole pattern. Returns whether it does.
Task<bool> followShipIn(Rect area, Document& document, const Engines& engines, Coord longestSide);

}  // namespace lifescope::cmd
