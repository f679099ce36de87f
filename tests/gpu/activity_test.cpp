// Colours tell the truth about the cells, wherever the camera has been.
#include <glm/geometric.hpp>
#include "app/editing/navigator.h"
#include "gpu/engine/gpu_type.h"
#include "gpu/render/renderer.h"
#include "life/analysis/census.h"
#include "support/helpers.h"
#include "support/pixels.h"

namespace lifescope {
namespace {

bool looksBusy(Colour colour) { return colour.r > colour.b + 0.1F; }

/// The R-pentomino's ash, with its six gliders.
class ActivityColours : public ::testing::TestWithParam<EngineType> {
 protected:
  /// Gives how many objects it has looked at.
  int checkObjects(Patience patience = Patience::Brief) {
    renderer_.update(world_, camera_, {.mode = ColourMode::Activity, .gridLines = false}, patience);
    const Picture picture = renderer_.drawPicture();
    std::vector<Sighting> objects;
    takeCensus(world_.snapshot().wait(), {30, &objects}).wait();
    int seen = 0;
    for (const Sighting& object : objects) {
      const Point from{std::llround(camera_.toPixel({object.envelope.origin()}).x),
                       std::llround(camera_.toPixel({object.envelope.origin()}).y)};
      const Rect pixels{
          from.x, from.y,
          std::llround(camera_.scale * static_cast<double>(object.envelope.width)) + 1,
          std::llround(camera_.scale * static_cast<double>(object.envelope.height)) + 1};
      if (!Rect::at({}, picture.size).contains(pixels.grown(1))) continue;
      ++seen;
      const Coord busy = findPixels(picture, pixels.grown(1), looksBusy).count;
      const Coord settled =
          findPixels(picture, pixels.grown(1), [](Colour c) { return c.b > c.r + 0.2F; }).count;
      const bool moves = object.displacement != Point{};
      EXPECT_TRUE(moves ? busy > 0 && (settled == 0 || patience == Patience::None)
                        : busy == 0 && settled > 0)
          << object.envelope << " at scale " << camera_.scale;
    }
    return seen;
  }

  void fit() {
    Navigator navigator;
    navigator.setViewport({700, 700});
    world_.summary();
    navigator.fit(world_, true);
    camera_ = navigator.camera();
  }

  void SetUp() override {
    fit();
    renderer_.update(world_, camera_, {.mode = ColourMode::Activity});
    world_.run(1200).wait();
    fit();
  }

  World world_{startOf("r-pentomino"), (requireOpenGl(), factoryOf(GetParam()))};
  Camera camera_;
  Renderer renderer_;
};

TEST_P(ActivityColours, IsRightAfterAJumpAZoomAPanAndALoad) {
  EXPECT_EQ(checkObjects(), 25);
  world_.run(1000).wait();
  fit();
  EXPECT_EQ(checkObjects(), 25);
  camera_ = {Place{}, 5, {700, 700}};
  EXPECT_GT(checkObjects(), 10);
  camera_.centre = Place{world_.summary().bounds.origin()};
  camera_.centre.cell.x = shapeOf(world_.cells(), kPlane).front().x;
  EXPECT_GT(checkObjects(), 0);
  world_ = World(world_.snapshot().wait(), world_.factory());
  EXPECT_GT(checkObjects(), 0);
}

TEST_P(ActivityColours, IsRightWithinThreeFramesOfAFastRunWhateverTheSteps) {
  checkObjects();
  for (const Generation step : {1, 2, 7, 64}) {
    camera_.panBy({9, 0});
    camera_.scale = step == 2 ? 0.9 : 1.1;
    for (int frame = 0; frame < 3; ++frame) {
      renderer_.update(world_, camera_, {.mode = ColourMode::Activity, .gridLines = false},
                       Patience::None);
      world_.run(step).wait();
    }
    EXPECT_GT(checkObjects(Patience::None), 20) << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, ActivityColours,
                         ::testing::Values(kGpuEngine, kCpuEngine, kHashLifeEngine));

TEST(Renderer, ABlinkerAcrossTheSeamOfATorusIsSettled) {
  const World world(startOf("#CXRLE Pos=-10,0\n2o17bo!", "B3/S23:T20,20"), gpu());
  Renderer renderer;
  renderer.update(world, {Place{{-10, 0}}, 10, {60, 60}}, {.mode = ColourMode::Activity});
  EXPECT_EQ(findPixels(renderer.drawPicture(), {0, 0, 60, 60}, looksBusy).count, 0);
  EXPECT_GT(findColour(renderer.drawPicture(), themes()[0].heat[0]).count, 100);
}

TEST(Renderer, AChangeOfEngineMakesNothingLookBusyFromAfar) {
  CellMap blocks;
  forEachPoint({0, 0, 20, 20}, [&](Point at) { blocks.fill(Rect::at(at * 5, {2, 2}), 1); });
  World world(Snapshot::of({}, blocks), gpu());
  Renderer renderer;
  const auto nextPicture = [&] {
    world.run(2).wait();
    renderer.update(world, {Place{{50, 50}}, 0.3, {60, 60}}, {.mode = ColourMode::Activity},
                    Patience::None);
    return renderer.drawPicture().pixels;
  };
  const std::vector<std::uint8_t> settled = nextPicture();
  for (const EngineFactory& factory : {hashLife(), cpu(), gpu()}) {
    world.setFactory(factory).wait();
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(nextPicture() == settled) << factory.type.name;
  }
}

TEST(Renderer, NoAfterglowIsLeftFromBeforeALongJump) {
  World world(startOf("glider"), gpu());
  const Camera camera{Place{}, 4, {60, 60}};
  const Style style{.mode = ColourMode::Activity, .gridLines = false};
  Renderer renderer;
  renderer.update(world, camera, style);
  world.run(1000).wait();
  for (const Patience patience : {Patience::None, Patience::Brief}) {
    renderer.update(world, camera, style, patience);
  }
  EXPECT_EQ(findColour(renderer.drawPicture(), themes()[0].dead).count, 60 * 60);
}

TEST(Renderer, ABreederIsBrightFromAnyDistance) {
  requireOpenGl();
  World world(startOf("gosper-breeder"), hashLife());
  for (const Generation generations : {1, 2000, 30'000}) {
    world.run(generations).wait();
    Navigator navigator;
    navigator.setViewport({300, 200});
    navigator.fit(world, true);
    Renderer renderer;
    renderer.update(world, navigator.camera(), {.mode = ColourMode::Activity});
    const auto brighterThan = [picture = renderer.drawPicture()](float least) {
      return findPixels(picture, {0, 0, 300, 200}, [&](Colour c) { return brightness(c) > least; })
          .count;
    };
    EXPECT_GT(4 * brighterThan(0.45F), brighterThan(0.12F)) << generations;
  }
}

TEST(Themes, DyingCellsDifferPlainlyFromSettledOnes) {
  for (const Theme& theme : themes()) {
    for (const float age : {0.0F, 0.5F, 1.0F}) {
      EXPECT_GT(glm::distance(glm::mix(theme.fading[0], theme.fading[1], age), theme.heat[0]),
                0.33F)
          << theme.name;
    }
  }
}

}  // namespace
}  // namespace lifescope
