#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/floating_cells.h"
#include "core/job.h"

namespace lifescope {

struct WorkspaceParts;

/// What the floating cells and their surroundings would be, some generations after a drop.
struct Forecast {
  enum class Fate {
    Unknown,  ///< There was no room to find out, and `text` says why.
    TouchesNothing,
    ComesThrough,  ///< They react with something, and are then as they would be alone.
    IsChanged,
  };

  Fate fate = Fate::Unknown;
  std::vector<Point> cells = {};  ///< As many as can be drawn, from the nearest on.
  std::string text = {};          ///< A sentence or two.
};

/// Keeps a forecast up with every nudge, working beside the window.
class Forecaster {
 public:
  explicit Forecaster(Threads threads) : threads_(threads) {}

  const std::optional<Forecast>& forecast() const { return forecast_; }
  bool isBusy() const { return job_ != nullptr; }
  bool needsTime() const { return job_ && job_->needsTime(); }

  /// Each gives whether the forecast has changed. `engines` must not need OpenGL.
  bool follow(const World& world, const FloatingCells& floating, PasteMode mode, Generation ahead,
              const EngineFactory& engines, Deadline deadline);
  bool forget();

 private:
  /// All that a forecast depends on.
  struct Subject {
    std::uint64_t revision = 0;
    std::shared_ptr<const CellSource> cells;
    Point shift;
    PasteMode mode = PasteMode::Or;
    Generation ahead = 0;

    friend bool operator==(const Subject&, const Subject&) = default;
  };

  Threads threads_;
  Subject subject_;
  std::unique_ptr<Job<Forecast>> job_;
  std::optional<Forecast> forecast_;
};

/// Forecasts while cells float over a paused world, if the settings ask for it. Gives whether the
/// forecast has changed.
bool keepForecastCurrent(WorkspaceParts& parts, Deadline deadline);

}  // namespace lifescope
