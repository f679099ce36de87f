#include <exception>
#include <new>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/error.h"
#include "core/text.h"
#include "platform/platform.h"

namespace lifescope {
namespace {

ExitCode run(const Arguments& arguments) {
  // In the order of `Subcommand`.
  constexpr std::array kCommands{runWindow, runEvolve, runVerify, runIdentify, runCensus,
                                 runSweep,  runRender, runBench,  runPatterns, runInfo};
  return kCommands.at(static_cast<std::size_t>(arguments.command))(arguments);
}

ExitCode failWith(ExitCode code, std::string_view message) {
  printNote(printable(message));
  return code;
}

}  // namespace
}  // namespace lifescope

int main(int count, char** words) {
  using namespace lifescope;
  catchInterrupts();
  try {
    const std::optional<Arguments> arguments = parseArguments(count, words);
    return arguments ? run(*arguments) : kDone;
  } catch (const Cancelled& cancelled) {
    return failWith(kInterrupted, cancelled.what());
  } catch (const InputError& error) {
    return failWith(kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return failWith(kMachineFailed, "out of memory");
  } catch (const std::exception& error) {
    return failWith(kMachineFailed, error.what());
  }
}
