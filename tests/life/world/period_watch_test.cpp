#include "support/helpers.h"

namespace lifescope {
namespace {

constexpr Generation kBeyondComputing = 1'000'000'000'000'000;

TEST(PeriodWatch, ARepeatingWorldJumpsToTheRightCells) {
  // A glider goes round this torus in 4 * 31 * 20 generations, and a pulsar has period 3.
  for (const auto& [name, rule, period] : {std::tuple{"glider", "B3/S23:T31,20", 2480},
                                           {"pulsar", "B3/S23:P40,40", 3},
                                           {"pulsar", "LifeHistory:K40*,40", 3}}) {
    for (const EngineFactory& factory : {cpu(), factoryOf(kAutoEngine)}) {
      World world(startOf(name, rule), factory);
      World expected(startOf(name, rule), reference());
      world.watchEdges();
      world.run(kBeyondComputing + 7).wait();
      expected.run(period + (kBeyondComputing + 7) % period).wait();
      EXPECT_EQ(world.summary().generation, kBeyondComputing + 7);
      EXPECT_EQ(bodyOf(world), bodyOf(expected));
      EXPECT_EQ(world.summary().bounds, expected.summary().bounds);
      EXPECT_EQ(world.edgeContact().has_value(), period != 3);
      world.advance(1, kNoDeadline, Counting::AtEnd);
      EXPECT_EQ(world.takeSummaries(kNoDeadline).at(0).generation, kBeyondComputing + 8);
    }
  }
}

TEST(PeriodWatch, AShipOnThePlaneJumpsToItsPlace) {
  for (const char* rule : {"B3/S23", "R1,C0,S2-3,B3"}) {
    World world(startOf("glider", rule), cpu());
    World expected(startOf("glider", rule), reference());
    world.run(kBeyondComputing + 3).wait();
    expected.run(3).wait();
    constexpr Coord kWay = kBeyondComputing / 4;
    EXPECT_EQ(world.summary().generation, kBeyondComputing + 3);
    EXPECT_EQ(bodyOf(world), bodyOf(expected));
    EXPECT_EQ(world.summary().bounds, expected.summary().bounds.moved({kWay, kWay}));
  }
}

TEST(PeriodWatch, AShipStopsAtTheLastCoordinate) {
  World world(startOf("glider"), cpu());
  EXPECT_THROW(world.run(kMaxGeneration).wait(), InputError);
  EXPECT_EQ(std::max(world.summary().bounds.right(), world.summary().bounds.bottom()),
            kPlane.right());
}

/// An engine whose hash says that every generation is the same.
class BlindEngine final : public Engine {
 public:
  explicit BlindEngine(const EngineSetup& setup) : Engine(setup), inner_(cpu().create(setup)) {}

  std::vector<Rect> pieces() const override { return inner_->pieces(); }
  Grid read(const Rect& rect) const override { return inner_->read(rect); }
  void reserve(std::span<const Rect> pieces) override { inner_->reserve(pieces); }
  void write(const Grid& cells) override { inner_->write(cells); }
  void setRule(const Rule& rule) override { inner_->setRule(rule); }
  Generation advance(Generation generations, Deadline deadline, Counting counting) override {
    return inner_->advance(generations, deadline, counting);
  }
  std::vector<Summary> takeSummaries(Deadline deadline) override {
    return inner_->takeSummaries(deadline);
  }
  Summary summary() const override {
    Summary summary = inner_->summary();
    summary.hash = 0;
    return summary;
  }

 private:
  std::unique_ptr<Engine> inner_;
};

TEST(PeriodWatch, EqualHashesAloneSkipNothing) {
  EngineFactory blind = cpu();
  blind.construct = [](const EngineSetup& setup, MemoryLease /*lease*/) {
    return std::make_unique<BlindEngine>(setup);
  };
  // The glider is first back after a million generations.
  const Snapshot start = startOf("glider", "B3/S23:T500,501");
  World world(start, blind);
  const Rect first = world.summary().bounds;
  world.run(4 * (500 * 100 + 7)).wait();
  EXPECT_EQ(world.summary().bounds, first.moved({7, 7 - 100}));
}

}  // namespace
}  // namespace lifescope
