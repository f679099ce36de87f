// What only the GPU engine has. tests/life/engine compares it with the others.
#include "gpu/engine/gpu_type.h"
#include "gpu/engine/kernel/kernel_source.h"
#include "gpu/engine/kernel/textbook_shader.h"
#include "gpu/render/renderer.h"
#include "support/exactness.h"

namespace lifescope {
namespace {

TEST(Engines, EveryKernelShapeIsExact) {
  requireOpenGl();
  std::vector<EngineFactory> factories;
  for (const char* kernel : {"32x1", "32x15", "16x7", "8x5", "4x3"}) {
    factories.push_back(gpuFactory({.kernel = kernel}));
  }
  for (const char* rule : {"B3/S23:T150,131", "B3/S23:P150,131"}) {
    expectExact(soupOf(rule), factories, {1, 2, 15, 31, 70});
  }
  EXPECT_THAT(refusalOf([] { KernelShape::parse("8x9"); }), HasSubstr("ROWSxGENERATIONS"));
}

TEST(Engines, HistoryHeedsAWallThatIsDrawnInMidRun) {
  requireOpenGl();
  const Snapshot start = soupOf("LifeHistory:T150,131");
  std::array worlds{World(start, gpuFactory({.alwaysUsesDeepKernel = true})),
                    World(start, reference())};
  CellMap wall;
  forEachPoint({-40, 3, 90, 1}, [&](Point cell) { wall.set(cell, kWallState); });
  for (World& world : worlds) world.run(30).wait();
  EXPECT_TRUE(sameCells(worlds[0], worlds[1]));
  for (World& world : worlds) {
    world.apply(Edit::of(wall)).wait();
    world.run(30).wait();
  }
  EXPECT_TRUE(sameCells(worlds[0], worlds[1]));
}

TEST(Engines, SeamsOfASmallTextureDoNotShow) {
  requireOpenGl();
  const EngineFactory cramped = gpuFactory({.textureLimit = 16});
  for (const char* rule : {"B3/S23:T1900,67", "B3/S23:P67,2000", "B3/S23:T600,384"}) {
    expectExact(soupOf(rule), {cramped});
  }
  EXPECT_THAT(refusalOf([&] { World(soupOf("B3/S23:T1024,1024"), cramped); }),
              HasSubstr("largest texture"));
}

TEST(Engines, TheGpuNeedsAtMostTwoAndAHalfBitsACell) {
  for (const Coord side : {2048, 5000, 16384, 65536}) {
    const std::uint64_t bytes =
        gpu().bytesFor({Rule::life(), Topology::make(Edge::Torus, {side, side}), 0});
    EXPECT_LE(8.0 * static_cast<double>(bytes) / static_cast<double>(side * side), 2.5) << side;
  }
}

TEST(Engines, AGenerationSpreadOverCallsIsNeverSeenHalfDone) {
  const Snapshot start = soupOf("B3/S23:T4096,4096");
  World expected(start, cpu());
  World world(start, gpu());
  int midway = 0;
  while (world.generation() < 70) {
    expected.run(world.advance(70 - world.generation(), Clock::now())).wait();
    if (!tilesOf(world).isMidway()) continue;
    ASSERT_TRUE(sameCells(world, expected));
    if (++midway != 3) continue;
    const Edit edit{.cleared = {-2000, -2040, 300, 300}};
    world.apply(edit).wait();
    expected.apply(edit).wait();
  }
  EXPECT_GT(midway, 0);
  EXPECT_TRUE(sameCells(world, expected));
}

TEST(Engines, TheTextbookShaderOfTheBenchmarkRunsLife) {
  const Snapshot start = soupOf("B3/S23:T101,67");
  World world(start, gpu());
  TextbookShader shader(*start.cells, start.metadata.topology.extent());
  world.run(20).wait();
  shader.run(20);
  EXPECT_EQ(shader.read(), world.cells().read(start.metadata.topology.extent()));
}

TEST(HashLife, DrawsWhatTheTilesDraw) {
  requireOpenGl();
  World grown(makeSoup({parseRule("345/2/4"), {}, 0, {}}, {90, 70}, 0.4, 1), cpu());
  grown.run(40).wait();
  CellMap cells = CellMap::copyOf(grown.cells()).wait();
  for (Coord x = 256; x < 2000; x += 256) {
    Grid copy = grown.cells().read({-128, -128, 256, 256});
    copy.moveTo({x - 128, -128});
    cells.add(copy);
  }
  const World tiles(Snapshot::of(grown.metadata(), cells), cpu());
  const World tree(Snapshot::of(grown.metadata(), cells), hashLife());
  Renderer renderer;
  for (int level = -2; level < 14; ++level) {
    const Camera camera{Place{{20, 5}}, 1.1 * std::ldexp(1.0, -level), {300, 120}};
    renderer.update(tiles, camera, {});
    const Picture expected = renderer.drawPicture();
    renderer.update(tree, camera, {});
    EXPECT_TRUE(renderer.drawPicture().pixels == expected.pixels) << level;
  }
}

std::vector<Sample> samplesIn(const Snapshot& start, const EngineFactory& factory,
                              const SampleWindow& window) {
  SampleList list;
  World(start, factory).cells().sample(window, list);
  return list.samples;
}

TEST(HashLife, SamplesTheSameSquaresAsTheReference) {
  const Snapshot soup = makeSoup({parseRule("345/2/7"), {}, 0, {}}, {300, 280}, 0.1, 1);
  // The first and the last row of the smallest root, and the rows on either side of its centre.
  CellMap rows;
  for (const Coord y : {-15, 0, 1, 16}) {
    rows.set({y - 1, y}, static_cast<State>(2 + (y & 1)));
  }
  for (const Snapshot& start : {soup, Snapshot::of(soup.metadata, rows)}) {
    for (int level = 0; level < 12; ++level) {
      const SampleWindow window{level, Rect{-140, -130, 300, 290}.inSquares(1 << level), true};
      const auto shown = [](Sample sample) { return std::pair(sample.density, sample.state); };
      EXPECT_TRUE(std::ranges::equal(samplesIn(start, hashLife(), window),
                                     samplesIn(start, reference(), window), {}, shown, shown))
          << level;
    }
  }
}

TEST(HashLife, ACellChangesTheSignatureOfNoOtherSmallSquare) {
  CellMap cells;
  cells.fill({3, -1000, 2, 2000}, 1);
  const Snapshot before = Snapshot::of({}, cells);
  cells.set({0, 0}, 1);
  for (int level = 1; level < 6; ++level) {
    const SampleWindow above{level, {0, -1, 2, 1}};
    EXPECT_TRUE(std::ranges::equal(samplesIn(before, hashLife(), above),
                                   samplesIn(Snapshot::of({}, cells), hashLife(), above), {},
                                   &Sample::signature, &Sample::signature))
        << level;
  }
}

TEST(Engines, ANeighbourhoodTooIntricateForTheShaderIsRefusedThereAndRunByAuto) {
  const Snapshot start = startOf("block", "R50,C0,S1,B9,NB");
  EXPECT_THAT(refusalOf([&] { World(start, gpu()); }), HasSubstr("too many places for the shader"));
  Engines engines = enginesWithGpu();
  engines.favour(kGpuEngine);
  World world(startOf("block", "R50,C0,S1,B9,NM"), engines.factory(kAutoEngine));
  EXPECT_EQ(world.engineAtWork(), kGpuEngine);
  world.setRule(start.metadata.rule).wait();
  EXPECT_EQ(world.engineAtWork(), kCpuEngine);
}

}  // namespace
}  // namespace lifescope
