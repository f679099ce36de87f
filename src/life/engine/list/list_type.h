#pragma once

#include "life/engine/engine_factory.h"

namespace lifescope {

/// Why the list engine cannot run a rule or a grid; empty if it can.
std::optional<InputError> refusalOfList(const EngineSetup& setup);

inline constexpr EngineType kListEngine{
    .name = "list",
    .title = "list",
    .description =
        "Keeps a list of the cells that change, which suits ants, turmites and worms. "
        "Only for rule files, on the infinite plane.",
    .refusalOf = refusalOfList,
    .forAuto = SpeedHints{.generationsPerSecond = 1e7, .tilesPerSecond = 2e8}};

EngineFactory listFactory(const std::shared_ptr<MemoryBudget>& memory = {});

}  // namespace lifescope
