#pragma once

#include "life/engine/lazy_factory.h"

namespace lifescope {

inline constexpr EngineType kAutoEngine{
    .name = "auto",
    .title = "Auto",
    .description =
        "The GPU while that holds the speed, and otherwise the engine that proves fastest",
    .holdsTrees = true};

/// Makes engines that choose among those `rows` that have hints for Auto. One of them must refuse
/// nothing and need no start. The `favourite` is started at once, and the others when they are
/// first tried.
EngineFactory autoFactory(std::vector<std::shared_ptr<LazyFactory>> rows,
                          const std::optional<EngineType>& favourite = {});

}  // namespace lifescope
