// A world for Python, which any thread may use, one at a time.
#include "life/world/world.h"

#include "life/algebra/run_counts.h"
#include "life/analysis/settling.h"
#include "life/world/edges.h"
#include "python/bindings/opening.h"
#include "python/bindings/pattern.h"
#include "python/bindings/reading.h"
#include "python/bindings/turns.h"

namespace lifescope::python {
namespace {

class HeldWorld {
 public:
  HeldWorld(const Snapshot& start, const std::string& engine, std::optional<std::uint64_t> memory)
      : rule_(start.metadata.rule), topology_(start.metadata.topology) {
    const EngineFactory factory = runner_.factory(engine, memory);
    world_ = runner_.finish(create(start, factory));
  }
  HeldWorld(const HeldWorld&) = delete;
  HeldWorld& operator=(const HeldWorld&) = delete;
  ~HeldWorld() {
    try {
      if (!turns_.isAbandoned()) runner_.call([&] { world_.reset(); });
    } catch (const MachineError&) {
    }
    // After a fork the cells may be in a context that is gone, or in the middle of a step.
    std::ignore = world_.release();
  }

  /// Gives what `work(world)` gives, in one slice.
  template <typename Work>
  auto call(Work work) {
    return inTurn([&] { return runner_.call([&] { return work(*world_); }); });
  }
  /// Gives the result of the task that `start(world)` makes.
  template <typename Start>
  auto finish(Start start, nb::handle progress = nb::handle(Py_True)) {
    return inTurn([&] { return runner_.finish(start(*world_), progress); });
  }
  /// Runs the task `function(metadata, cells, arguments...)` to its end, for `bindReading`.
  template <typename Function, typename... Arguments>
  auto read(Function function, const Arguments&... arguments) {
    return finish(
        [&](World& world) { return function(world.metadata(), world.cells(), arguments...); });
  }
  /// The world's rule and grid, which never change here, so no turn is needed to read them.
  const Rule& rule() const { return rule_; }
  const Topology& topology() const { return topology_; }

 private:
  static Task<std::unique_ptr<World>> create(const Snapshot& start, const EngineFactory& factory) {
    World world = co_await World::create(start.metadata, *start.cells, factory);
    co_return std::make_unique<World>(std::move(world));
  }

  template <typename Work>
  auto inTurn(Work work) {
    const Turns::Turn turn(turns_);
    if (loss_) std::rethrow_exception(loss_);
    try {
      return work();
    } catch (const CellsLost&) {
      loss_ = std::current_exception();
      throw;
    }
  }

  Rule rule_;
  Topology topology_;
  Runner runner_;
  Turns turns_;
  std::unique_ptr<World> world_;
  std::exception_ptr loss_;
};

Summary summaryOf(HeldWorld& held) { return held.call(std::mem_fn(&World::summary)); }

Task<> editWithin(World& world, Edit edit) {
  const Rect grid = world.metadata().topology.extent();
  if (edit.cleared.empty() || !grid.contains(edit.cleared)) {
    const Rect box = edit.cells->bounds();
    if (!grid.contains(box)) {
      throw InputError("x, y: the {}x{} cells at {},{} reach beyond the grid of {}x{} at {},{}",
                       box.width, box.height, box.x, box.y, grid.width, grid.height, grid.x,
                       grid.y);
    }
  }
  co_await world.apply(std::move(edit));
}

void writeArray(HeldWorld& held, const CellArray& array, int highestState, std::optional<Coord> x,
                std::optional<Coord> y) {
  checkState("cells", highestState, held.rule());
  const Point corner = held.topology().origin();
  const Rect area = areaOf(array, {x.value_or(corner.x), y.value_or(corner.y)});
  const Edit edit{area, std::make_shared<ByteCells>(array.data(), area, held.rule().states())};
  held.finish([&](World& world) { return editWithin(world, edit); });
}

void pastePattern(HeldWorld& held, const HeldPattern& pattern) {
  HeldPattern fitted =
      blaming("source", [&] { return HeldPattern::of(pattern.value.under(held.rule())); });
  const Point shift = Point{} - shiftBetweenGrids(held.rule(), {}, held.topology().origin());
  if (shift != Point{}) fitted = HeldPattern::of(fitted.value.transformed(Orientation(), shift));
  const Edit edit{{}, fitted.value.snapshot().cells};
  held.finish([&](World& world) { return editWithin(world, edit); });
}

/// A row has the generation, and then the population, births and deaths as low and high words.
nb::ndarray<nb::numpy, std::uint64_t> countWorld(HeldWorld& held, Generation generations,
                                                 Generation every, nb::handle progress) {
  const auto start = [&](World& world) { return tableOfCounts(world, generations, every); };
  std::vector<std::uint64_t> words;
  for (const RunCounts& row :
       blaming("generations", [&] { return held.finish(start, progress); })) {
    words.push_back(row.generation);
    for (const Population count : {row.population, row.turnover.births, row.turnover.deaths}) {
      words.push_back(static_cast<std::uint64_t>(count));
      words.push_back(static_cast<std::uint64_t>(count >> 64));
    }
  }
  return tableOf(std::move(words), 7);
}

Task<std::optional<std::pair<Generation, Generation>>> settleWorld(World& world, Generation most) {
  Snapshot start = co_await world.snapshot();
  const std::optional<Repeat> repeat = co_await runUntilSettled(world, std::move(start), most);
  if (!repeat) co_return std::nullopt;
  co_return std::pair(repeat->generation, repeat->period);
}

}  // namespace

void bindWorld(nb::module_& module) {
  nb::class_<HeldWorld> type(module, "World");
  bindReading(type);
  type.def(nb::init<const Snapshot&, const std::string&, std::optional<std::uint64_t>>(), "start"_a,
           "engine"_a, "memory"_a.none())
      .def_prop_ro("rule", [](const HeldWorld& self) { return self.rule().text(); })
      .def_prop_ro("states", [](const HeldWorld& self) { return self.rule().states(); })
      .def_prop_ro(
          "edge", [](const HeldWorld& self) { return std::string(edgeName(self.topology().edge)); })
      .def_prop_ro("grid",
                   [](const HeldWorld& self) {
                     const Topology& topology = self.topology();
                     return topology.edge == Edge::Grow ? std::nullopt : boxOf(topology.extent());
                   })
      .def_prop_ro("generation",
                   [](HeldWorld& self) { return self.call(std::mem_fn(&World::generation)); })
      .def_prop_ro("population",
                   [](HeldWorld& self) { return integerOf(summaryOf(self).population); })
      .def_prop_ro("marks",
                   [](HeldWorld& self) -> std::optional<nb::int_> {
                     if (self.rule().marks() == Marks::None) return std::nullopt;
                     return integerOf(summaryOf(self).marks);
                   })
      .def_prop_ro("bounds", [](HeldWorld& self) { return boxOf(summaryOf(self).bounds); })
      .def("at_work",
           [](HeldWorld& self) {
             return self.call([](const World& world) {
               const EngineFactory& factory = world.factoryAtWork();
               return std::pair(std::string(factory.type.name), factory.renderer);
             });
           })
      .def("snapshot", [](HeldWorld& self) { return self.finish(std::mem_fn(&World::snapshot)); })
      .def("step",
           [](HeldWorld& self, Generation generations, nb::handle progress) {
             blaming("generations", [&] {
               self.finish([&](World& world) { return world.run(generations); }, progress);
             });
           })
      .def("count", countWorld)
      .def("settle",
           [](HeldWorld& self, Generation most, nb::handle progress) {
             return self.finish([&](World& world) { return settleWorld(world, most); }, progress);
           })
      .def("write", writeArray, "cells"_a.noconvert(), "highest"_a, "x"_a.none(), "y"_a.none())
      .def("paste", pastePattern);
}

}  // namespace lifescope::python
