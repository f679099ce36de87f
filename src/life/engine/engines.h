#pragma once

#include "life/engine/auto/auto_type.h"
#include "life/engine/cpu/cpu_type.h"
#include "life/engine/hashlife/hashlife_type.h"
#include "life/engine/list/list_type.h"
#include "life/engine/reference/reference_type.h"

namespace lifescope {

/// The table of engines, which flags, buttons, Auto and the tests read. It starts with the engines
/// that need no OpenGL, and a front end adds the GPU engine. Copies share the factories.
class Engines {
 public:
  using Maker = std::function<EngineFactory(std::shared_ptr<MemoryBudget>)>;

  /// All engines share `memory`. Without it, each takes the default budget of its hardware.
  explicit Engines(std::shared_ptr<MemoryBudget> memory = {});

  /// Adds a row, or replaces the one of that name. `make` is called when the engine is first
  /// needed.
  void add(const EngineType& type, Maker make);
  /// Has Auto start in this engine, and stay there for as long as it keeps up with the frames.
  void favour(const EngineType& type) { favourite_ = type; }

  /// Auto first, and then the others by name.
  std::vector<EngineType> types() const;
  /// The names as a sentence lists them: "auto, cpu or gpu".
  std::string names() const;
  /// Throws an `InputError` that lists the engines if none has this name. Letter case is free.
  EngineType typeNamed(std::string_view name) const;
  /// Throws what the engine's maker throws, such as a `MachineError` where there is no OpenGL.
  EngineFactory factory(const EngineType& type) const;

 private:
  std::shared_ptr<MemoryBudget> memory_;
  std::vector<std::shared_ptr<LazyFactory>> rows_;
  std::optional<EngineType> favourite_;
};

}  // namespace lifescope
