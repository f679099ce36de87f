// One function for each command. Each gives the exit code, or throws an `Error`.
#pragma once

#include "cli/arguments.h"

namespace lifescope {

enum ExitCode { kDone = 0, kDifferent = 1, kBadInput = 2, kMachineFailed = 3, kInterrupted = 130 };

ExitCode runWindow(const Arguments& arguments);
ExitCode runEvolve(const Arguments& arguments);
ExitCode runVerify(const Arguments& arguments);
ExitCode runIdentify(const Arguments& arguments);
ExitCode runCensus(const Arguments& arguments);
ExitCode runSweep(const Arguments& arguments);
ExitCode runRender(const Arguments& arguments);
ExitCode runBench(const Arguments& arguments);
ExitCode runPatterns(const Arguments& arguments);
ExitCode runInfo(const Arguments& arguments);

}  // namespace lifescope
