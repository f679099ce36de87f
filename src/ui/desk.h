// All that the window knows. The panel, the canvas and the keys set its choices directly, and
// change the world only through `Desk::later`.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "analysis/background_job.h"
#include "analysis/census.h"
#include "analysis/live_verifier.h"
#include "analysis/sweep.h"
#include "context/window.h"
#include "ui/settings.h"
#include "view/navigator.h"
#include "view/renderer.h"
#include "world/placement.h"
#include "world/state_store.h"
#include "world/workbench.h"

namespace lifescope {

struct Desk;
using Action = std::function<void(Desk&)>;

/// A message over the canvas, perhaps with a button.
struct Notice {
  enum class Tone { Plain, Good, Warning, Error };

  Tone tone = Tone::Plain;
  std::string text;
  std::string offer = {};
  Action accept = {};
  Clock::time_point shownAt = Clock::now();
};

/// A question that must be answered before going on.
struct Question {
  std::string title;
  std::string text;
  std::string yes;
  Action accept;
};

struct FileRequest {
  std::string title;
  std::string suggestedName;  ///< Empty when opening. Its extension is added to a name with none.
  std::function<void(Desk&, const std::filesystem::path&)> accept;
  std::string hint = {};
};

enum class Tool { Move, Draw, Erase, Select };
enum class Tab { World, Patterns, Edit, View, Study, File };
enum class Dialog { None, Keys, Rle };

/// Cells that follow the pointer until a click drops them. They are centred on (0, 0).
struct Ghost {
  CellMap cells;
  Rect bounds;
  Shape shape;  ///< Empty if there are too many to draw.
};

/// What has been typed or picked but not yet applied.
struct Forms {
  std::string rule;
  std::string ruleProblem;
  std::optional<Rule> ruleShown;
  std::int64_t states = 2;
  std::uint64_t seed = 0;
  bool keepsSeed = false;
  Size gridSize = kDefaultGridSize;
  std::optional<Topology> gridShown;
  std::string search;
  std::int64_t generation = 0;
  Point place;
  std::int64_t verifyGenerations = 100;
  std::int64_t filmFrames = 100;
  std::int64_t filmEvery = 1;
  std::int64_t sweepSide = 50;
  std::int64_t sweepTrials = 40;
  std::int64_t sweepGenerations = 1000;
  bool graphsWholeRun = false;
  bool isScrubbing = false;
  std::string rle;
  std::string exportedRle;
  std::string rleProblem;
  std::optional<std::vector<StateStore::EarlierWork>> earlierWork;
};

struct Findings {
  std::string identity;
  std::optional<Census> census;
  Generation censusGeneration = 0;
  std::vector<SweepRow> sweep;
  bool sweepIsNew = false;
  std::size_t nextBusyPlace = 0;
  bool foundMismatch = false;
  Generation verified = 0;  ///< By every live verifier so far.
};

struct Desk {
  Desk(gl::Window& appWindow, const EngineOptions& options, FactoryMaker maker);

  const World& world() const { return workbench.world(); }
  const Setting& setting() const { return workbench.world().setting(); }
  /// A selection has no grid of its own, nor the whole pattern's name.
  Setting selectionSetting() const { return {setting().rule, {}, setting().generation, {}}; }
  const Camera& camera() const { return navigator.camera(); }
  bool isInDialog() const { return dialog != Dialog::None || question || fileRequest; }
  /// Where a ghost would land: at the keyboard's cursor, or else under the pointer.
  std::optional<Point> aimedCell() const { return cursor ? cursor : hovered; }
  const EngineFactory& factoryFor(EngineKind kind);

  /// Runs `action` after this frame. Anything that may be slow, fail or change the world goes
  /// this way: errors become notices, and long work gets a progress bar and Cancel.
  void later(Action action) { pending.push_back(std::move(action)); }
  void notify(Notice notice);
  void warn(const std::vector<std::string>& warnings);

  gl::Window* window;
  EngineOptions engineOptions;
  FactoryMaker makeFactory;
  std::map<EngineKind, EngineFactory> factories;
  Workbench workbench;
  /// For actions to pass on. It keeps the window alive, and throws `Cancelled` when asked to.
  Progress progress;
  std::deque<Action> pending;

  Settings settings;
  Navigator navigator;
  Renderer renderer;
  std::optional<StateStore> store;
  std::uint64_t openedRevision = 0;  ///< Of the last world that came from a file or the library.
  std::optional<LiveVerifier> liveVerifier;
  bool mustVerify = false;  ///< The command line asked for it, so the panel cannot switch it off.
  std::unique_ptr<BackgroundJob> job;
  Findings findings;

  Tool tool = Tool::Move;
  Rect selection;
  std::optional<Ghost> ghost;
  std::optional<Point> hovered;  ///< The cell under the pointer.
  std::optional<Point> cursor;   ///< The cell that the arrow keys move.

  bool showsPanel = true;
  Tab tab = Tab::World;
  Dialog dialog = Dialog::None;
  Forms forms;
  std::deque<Notice> notices;
  std::optional<Question> question;
  std::optional<FileRequest> fileRequest;
};

}  // namespace lifescope
