#pragma once

#include <map>

#include "engine/engine_factory.h"

namespace lifescope {

/// One factory for each kind of engine, made when it is first needed.
class Engines {
 public:
  Engines(EngineOptions options, FactoryMaker make)
      : options_(std::move(options)), make_(std::move(make)) {}

  const EngineFactory& factory(EngineKind kind) {
    if (!factories_.contains(kind)) {
      options_.kind = kind;
      factories_.emplace(kind, make_(options_));
    }
    return factories_.at(kind);
  }

 private:
  EngineOptions options_;
  FactoryMaker make_;
  std::map<EngineKind, EngineFactory> factories_;
};

}  // namespace lifescope
