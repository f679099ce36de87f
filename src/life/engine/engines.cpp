#include "life/engine/engines.h"

#include "life/core/text.h"

namespace lifescope {

Engines::Engines(std::shared_ptr<MemoryBudget> memory) : memory_(std::move(memory)) {
  add(kCpuEngine, cpuFactory);
  add(kHashLifeEngine, hashLifeFactory);
  add(kListEngine, listFactory);
  add(kReferenceEngine, referenceFactory);
}

void Engines::add(const EngineType& type, Maker make) {
  std::erase_if(rows_, [&](const auto& row) { return row->type() == type; });
  const auto place =
      std::ranges::find_if(rows_, [&](const auto& row) { return row->type().name > type.name; });
  rows_.insert(place,
               std::make_shared<LazyFactory>(
                   type, [make = std::move(make), memory = memory_] { return make(memory); }));
}

std::vector<EngineType> Engines::types() const {
  std::vector<EngineType> all{kAutoEngine};
  for (const auto& row : rows_) all.push_back(row->type());
  return all;
}

std::string Engines::names() const {
  std::string text(kAutoEngine.name);
  for (const auto& row : rows_) {
    text += fmt::format("{}{}", row == rows_.back() ? " or " : ", ", row->type().name);
  }
  return text;
}

EngineType Engines::typeNamed(std::string_view name) const {
  const std::string lower = lowerCase(name);
  for (const EngineType& type : types()) {
    if (type.name == lower) return type;
  }
  throw InputError("the engine must be {}, not \"{}\"", names(), excerpt(name));
}

EngineFactory Engines::factory(const EngineType& type) const {
  if (typeNamed(type.name) == kAutoEngine) return autoFactory(rows_, favourite_);
  return (*std::ranges::find(rows_, type, &LazyFactory::type))->get();
}

}  // namespace lifescope
