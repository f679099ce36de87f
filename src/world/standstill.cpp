#include "world/standstill.h"

namespace lifescope {

std::optional<Standstill> standstillIn(const Summary& summary) {
  if (summary.population == 0) return Standstill::Died;
  return summary.isStill ? std::optional(Standstill::Still) : std::nullopt;
}

Summary firstStandstill(const Timeline& timeline, const World& world, Generation lively,
                        Summary found) {
  constexpr double kMostSeconds = 0.5;
  constexpr std::uint64_t kMostBytes = 128 << 20;
  if (found.generation <= lively + 1) return found;
  const Progress hurrying([deadline = deadlineIn(kMostSeconds)](std::string_view, double) {
    if (Clock::now() > deadline) throw Cancelled();
  });
  const std::shared_ptr<MemoryBudget>& budget = world.factory().memory;
  const auto cpu = EngineFactory::make(
      {EngineKind::Cpu,
       std::make_shared<MemoryBudget>(std::min(kMostBytes, budget->limit() - budget->used()))});
  try {
    World early = Timeline::worldAt({timeline.present(world).event, lively}, cpu, hurrying);
    while (found.generation > early.generation() + 1) {
      World trial(early.setting(), early.cells(), cpu, hurrying);
      trial.run((found.generation - early.generation()) / 2 - 1, hurrying);
      trial.run(1);
      if (const Summary summary = trial.summary(); standstillIn(summary)) {
        found = summary;
      } else {
        early = std::move(trial);
      }
    }
  } catch (const Cancelled&) {
    return found;
  } catch (const InputError&) {
    return found;
  }
  return found;
}

}  // namespace lifescope
