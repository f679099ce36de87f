// What `bench --report` finds out about a graphics driver, apart from its speed.
#pragma once

#include "gpu/gl/driver.h"
#include "life/report/json.h"
#include "life/world/world.h"

namespace lifescope {

/// How one soup went in the shader.
struct DriverCheck {
  enum class Result { Exact, Refused, Wrong };

  std::string rule;  ///< With its grid.
  Result result = Result::Exact;
  std::string detail = {};
};

struct DriverReport {
  gl::DriverInfo driver;
  bool hasTimestamps = false;
  std::uint64_t memoryBudget = 0;
  std::vector<DriverCheck> checks;
  /// What was wrong with each shader that failed its trial, and so never ran.
  std::vector<std::string> failedShaders;

  bool isSound() const;
};

/// Runs a soup under `rule` in the shader, and compares its cells and counts with the CPU engine's.
DriverCheck checkSoup(const std::string& rule, const Engines& engines,
                      const ProgressWatcher& progress);
/// Calls `checkSoup` for each kind of kernel and of grid, and notes what the driver offers.
DriverReport checkDriver(const Engines& engines, const ProgressWatcher& progress);

std::string driverText(const DriverReport& report);
Json driverJson(const DriverReport& report);

}  // namespace lifescope
