#include "gpu/engine/shader_compiler.h"

#include "gpu/gl/counters.h"

namespace lifescope {
namespace {

/// Makes the programs of `set` by `make(index, source)`, and puts them to their trial.
template <typename Make>
ShaderCompiler::ShadersPointer makeAndTry(const ShaderSet& set, Make make) {
  auto shaders = std::make_shared<Shaders>();
  try {
    std::size_t index = 0;
    for (const gl::ProgramSource& source : set.sources()) {
      Shaders::ProgramPointer& place =
          index < set.helpers.size()
              ? shaders->helpers.at(static_cast<std::size_t>(set.helpers[index]))
              : shaders->kernel;
      place = std::make_shared<const gl::Program>(make(index++, source));
    }
    // A trial is part of compiling, and so no part of what a frame costs the bus.
    gl::Counters before = gl::counters();
    const bool hasPassed = set.passTrial(*shaders);
    before.draws = gl::counters().draws;
    gl::counters() = before;
    if (hasPassed) return shaders;
    *shaders = {};
    shaders->failure = fmt::format("this graphics driver gives wrong results in the shader {}",
                                   set.sources().back().fragmentFile);
  } catch (const CellsLost&) {
    throw;
  } catch (const MachineError& error) {
    *shaders = {};
    shaders->failure = error.what();
  }
  return shaders;
}

ShaderCompiler::ShadersPointer compileAndTry(const ShaderSet& set) {
  return makeAndTry(set, [](std::size_t /*index*/, const gl::ProgramSource& source) {
    return gl::Program(source);
  });
}

}  // namespace

std::vector<gl::ProgramSource> ShaderSet::sources() const {
  std::vector<gl::ProgramSource> all;
  all.reserve(helpers.size() + 1);
  for (const Helper helper : helpers) all.push_back(helperSource(spec, helper));
  if (kernel) all.push_back(*kernel);
  return all;
}

ShaderCompiler::ShaderCompiler(const GpuSettings& settings)
    : leavesItToDriver_(settings.pollsCompiler), onFailure_(settings.onFailedShader) {
  lanes_[0].context = settings.slowContext;
  lanes_[1].context = settings.urgentContext;
  lanes_[2].context = lanes_[3].context = settings.helperContext;
}

bool ShaderCompiler::Lane::hasEnded() {
  if (job.valid()) return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  // A browser may report no progress until the program returns to its event loop, so polling in a
  // loop could go on for ever. After many polls with no frame between, the caller is made to wait
  // for the driver. An unrolled kernel is exempt, since a run goes on without it.
  constexpr double kLessThanFrame = 0.004;
  constexpr int kMostPollsInRow = 100;
  const bool isInRow = secondsSince(std::exchange(lastPoll, Clock::now())) < kLessThanFrame;
  pollsInRow = isInRow && set.queue != ShaderSet::Queue::Unrolled ? pollsInRow + 1 : 0;
  return pollsInRow > kMostPollsInRow ||
         std::ranges::all_of(submitted, &gl::SubmittedProgram::isReady);
}

void ShaderCompiler::begin(Lane& lane, const ShaderSet& set) const {
  lane.set = set;
  lane.pollsInRow = 0;
  if (leavesItToDriver_) {
    std::vector<gl::SubmittedProgram> submitted;
    for (const gl::ProgramSource& source : set.sources()) submitted.emplace_back(source);
    lane.submitted = std::move(submitted);
  } else if (lane.context) {
    lane.job = std::async(std::launch::async, [set, context = lane.context] {
      ShadersPointer shaders;
      context([&] { shaders = compileAndTry(set); });
      return shaders;
    });
  }
}

void ShaderCompiler::collect(Lane& lane) {
  if (!lane.job.valid()) {
    std::vector<gl::SubmittedProgram> submitted = std::exchange(lane.submitted, {});
    keep(lane.set, makeAndTry(lane.set, [&](std::size_t index, const gl::ProgramSource&) {
           return gl::Program(std::move(submitted[index]));
         }));
  } else if (ShadersPointer shaders = lane.job.get()) {
    keep(lane.set, std::move(shaders));
  } else {
    lane.context = nullptr;
  }
}

void ShaderCompiler::keep(const ShaderSet& set, ShadersPointer shaders) {
  // An engine uses up to 15 sets, and a window's renderers 6. llvmpipe takes megabytes for each.
  constexpr std::size_t kCapacity = 26;
  if (onFailure_ && !shaders->failure.empty()) onFailure_(shaders->failure);
  if (set.isKeptForGood) keptForGood_.push_back(shaders);
  newestFirst_.emplace_front(set.sources(), std::move(shaders));
  // When one context deletes a program that another has drawn with, Mesa 22's llvmpipe unbinds the
  // other's present shaders at its next flush, and a draw that goes on with them crashes. So no set
  // is deleted while a lane draws, nor one that is still bound in a lane's context.
  const auto isDrawing = [](Lane& lane) { return lane.job.valid() && !lane.hasEnded(); };
  if (std::ranges::any_of(lanes_, isDrawing)) return;
  const auto isBound = [&](const Sources& sources) {
    return std::ranges::any_of(
        lanes_, [&](const Lane& lane) { return lane.context && lane.set.sources() == sources; });
  };
  for (auto entry = std::prev(newestFirst_.end());
       newestFirst_.size() > kCapacity && entry != newestFirst_.begin(); --entry) {
    const bool isIdle = entry->second.use_count() == 1 && entry->second->failure.empty();
    if (isIdle && !isBound(entry->first)) entry = newestFirst_.erase(entry);
  }
}

ShaderCompiler::ShadersPointer ShaderCompiler::find(const ShaderSet& set) {
  const Sources sources = set.sources();
  const auto found =
      std::ranges::find_if(newestFirst_, [&](const auto& entry) { return entry.first == sources; });
  if (found == newestFirst_.end()) return nullptr;
  newestFirst_.splice(newestFirst_.begin(), newestFirst_, found);
  return found->second;
}

bool ShaderCompiler::isAwaiting(const ShaderSet& set) {
  Lane& lane = laneOf(set);
  if (lane.isBusy() && lane.hasEnded()) collect(lane);
  if (find(set)) return false;
  if (!lane.isBusy()) begin(lane, set);
  return lane.isBusy();
}

ShaderCompiler::ShadersPointer ShaderCompiler::get(const ShaderSet& set) {
  Lane& lane = laneOf(set);
  if (lane.isBusy() && lane.set.sources() == set.sources()) {
    if (!lane.hasEnded()) gl::counters().compiles += set.sources().size();
    collect(lane);
  }
  if (ShadersPointer shaders = find(set)) return shaders;
  keep(set, compileAndTry(set));
  return newestFirst_.front().second;
}

}  // namespace lifescope
