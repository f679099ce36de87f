// What other drivers do differently, tried on this one by lowering a limit or withholding a
// feature.
#include <future>
#include <set>

#include "cli/bench/driver_report.h"
#include "gpu/engine/gpu_facts.h"
#include "gpu/gl/counters.h"
#include "gpu/render/renderer.h"
#include "life/history/simulation.h"
#include "life/picture/recording.h"
#include "support/exactness.h"
#include "support/lesser_driver.h"
#include "support/shell.h"

namespace lifescope {
namespace {

/// Auto as the window has it, with shaders of its own.
EngineFactory autoFavouringGpu(const GpuSettings& settings = {}) {
  Engines engines = enginesWithGpu(settings);
  engines.favour(kGpuEngine);
  return engines.factory(kAutoEngine);
}

::testing::AssertionResult runsAsOnCpu(World& world, const Snapshot& start,
                                       Generation generations) {
  World expected(start, cpu());
  expected.run(generations).wait();
  while (world.generation() < generations) world.advance(1, kNoDeadline);
  return sameCells(world, expected);
}

TEST(Drivers, TargetsOf256BitsRunFourStatesAndLeaveMoreToTheCpu) {
  const NarrowTargets<256> asOnAnA10;
  EXPECT_EQ(gl::queryDriver().drawBuffers, 2);
  const EngineFactory factory = gpuFactory();
  expectExact(soupOf("B3/S23:T150,131"), {factory});
  expectExact(startOf("acorn", "345/2/4"), {factory});
  const Snapshot many = soupOf("345/2/5:T64,64");
  EXPECT_THAT(refusalOf([&] { World(many, factory); }), HasSubstr("up to 4 states"));
  EXPECT_EQ(World(many, autoFavouringGpu()).engineAtWork(), kCpuEngine);
}

TEST(Drivers, TargetsOf512BitsHalveTheRows) {
  const NarrowTargets<512> asOnAnIphone;
  const EngineFactory factory = gpuFactory();
  EXPECT_EQ(factory.kernel, "16x7");
  EXPECT_EQ(factory.mostStates, 16);
  expectExact(soupOf("345/2/4:T128,128"), {factory});
}

TEST(Drivers, NoBufferIsReadIntoTwiceBeforeItIsTaken) {
  using Read = Intercept<glad_glReadPixels>;
  static std::vector<GLint> buffers;
  const World world(soupOf("345/2/4:T256,128"), gpu());
  const Read spy(
      [](GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* to) {
        glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffers.emplace_back());
        Read::real(x, y, width, height, format, type, to);
      });
  buffers.clear();
  world.summary();
  EXPECT_EQ(buffers.size(), 1U);
  world.snapshot().wait();
  EXPECT_GT(buffers.size(), 8U);
  EXPECT_EQ(std::set(buffers.begin(), buffers.end()).size(), buffers.size());
}

TEST(Drivers, WithNoTimestampsStopwatchesUseElapsedTimeAndMayNest) {
  using Result = Intercept<glad_glGetQueryObjectui64v>;
  World world(soupOf("B3/S23:T512,512"), gpu());
  world.run(1).wait();
  {
    static std::set<GLuint> stamps;
    using Counter = Intercept<glad_glQueryCounter>;
    const Counter counter([](GLuint query, GLenum target) {
      stamps.insert(query);
      Counter::real(query, target);
    });
    const Result asOnMacOs([](GLuint query, GLenum name, GLuint64* result) {
      Result::real(query, name, result);
      if (stamps.erase(query) > 0) *result = 0;
    });
    gl::adoptContext(nullptr);
    gl::Stopwatch outer;
    world.run(1).wait();
    gl::Stopwatch inner;
    world.run(1).wait();
    inner.stop();
    outer.stop();
    gl::finish();
    EXPECT_GT(inner.seconds(), 0);
    EXPECT_GT(outer.seconds(), inner.seconds());
    EXPECT_THAT(stamps, ::testing::IsEmpty());
  }
  gl::adoptContext(nullptr);
  EXPECT_TRUE(gl::hasTimestamps());
}

class DriverSlices : public ::testing::Test {
 protected:
  static GpuBackend backendFor(const EngineSetup& setup) {
    requireOpenGl();
    const GpuOptions options{nullptr, {}, true, 1e9, 2048, std::make_shared<ShaderCompiler>()};
    return {setup, options, MemoryLease(hostBudget())};
  }
  static SlotList allOf(const GpuBackend& backend) {
    std::vector<Slot> slots(backend.directory().slotCount());
    std::iota(slots.begin(), slots.end(), 0);
    return listOf(std::move(slots));
  }
};

TEST_F(DriverSlices, ACostlyRuleStartsShortAndCountingNeverLengthensThem) {
  GpuBackend backend = backendFor(EngineSetup::torus(parseRule("R2,C0,S5-9,B7-8"), {1024, 1024}));
  const auto slice = [&] { return backend.rate().sliceTiles(1, WorkRate::kLongestSliceSeconds); };
  const std::size_t ofCheapRule = slice();
  backend.setRule(parseRule("R200,C0,S5-9,B7-8,NC"));
  const std::size_t ofCostlyRule = slice();
  EXPECT_LE(4 * ofCostlyRule, ofCheapRule);
  for (int i = 0; i < 12; ++i) {
    backend.count(0, Slice::whole(allOf(backend)));
    backend.hasRoomBy(kNoDeadline);
  }
  EXPECT_EQ(slice(), ofCostlyRule);
}

TEST_F(DriverSlices, AClockThatTellsNothingNeverLengthensThem) {
  GpuBackend backend = backendFor(EngineSetup::torus(Rule::life(), {4096, 4096}));
  const Intercept<glad_glGetQueryObjectui64v> silent(
      [](GLuint /*query*/, GLenum /*name*/, GLuint64* result) { *result = 0; });
  const std::size_t before = backend.rate().sliceTiles(1);
  for (int i = 0; i < 8; ++i) {
    backend.step(0, Slice::whole(allOf(backend)), 1);
    backend.hasRoomBy(kNoDeadline);
  }
  EXPECT_EQ(backend.rate().sliceTiles(1), before);
}

TEST(Drivers, AShapeThatWasTimedBesideOtherDrawingIsNotKept) {
  using Draw = Intercept<glad_glDrawArrays>;
  const Draw besideAWindow([](GLenum mode, GLint first, GLsizei count) {
    ++gl::drawsOfAllThreads();
    Draw::real(mode, first, count);
  });
  EXPECT_FALSE(measureShapes(gl::queryDriver()).has_value());
}

struct ShaderFault {
  const char* name;
  const char* right;
  const char* wrong;
  EngineType survivor;
};

class FaultyShader : public ::testing::TestWithParam<ShaderFault> {};

TEST_P(FaultyShader, NeverChangesACellOrACount) {
  const Miscompiler compiler(GetParam().right, GetParam().wrong);
  const Snapshot start = soupOf("B3/S23:T150,131");
  World world(start, autoFavouringGpu({.alwaysUsesDeepKernel = true}));
  world.advance(9, kNoDeadline);
  EXPECT_TRUE(runsAsOnCpu(world, start, 140));
  EXPECT_EQ(world.summary().population, world.cells().read(world.cells().bounds()).population());
  EXPECT_GT(Miscompiler::count(), 0);
  EXPECT_EQ(world.engineAtWork().usesGpu, GetParam().survivor.usesGpu);
}

INSTANTIATE_TEST_SUITE_P(
    Drivers, FaultyShader,
    ::testing::Values(
        ShaderFault{"AllSteps", "WORDS odd = west ^ east;", "WORDS odd = west | east;", kCpuEngine},
        ShaderFault{"UnrolledStep", "next[layer] = blockTexel(layer)",
                    "next[layer] = blockTexel(layer).yxzw", kGpuEngine},
        ShaderFault{"Probe", "changes != uvec4(0u)", "changes.x != 0u", kCpuEngine},
        ShaderFault{"ListedPoints",
                    "source == LISTED ? listed :", "source == LISTED ? 0 :", kCpuEngine},
        ShaderFault{"VertexNumbers", "inListOrder != 0 ? gl_VertexID :",
                    "inListOrder != 0 ? gl_VertexID - int(source == LISTED) :", kCpuEngine},
        ShaderFault{"Halo", "(bits << shift)", "(bits >> shift)", kCpuEngine},
        ShaderFault{"Counts", "total[0] += item[0];", "total[0] = item[0];", kCpuEngine}),
    [](const auto& test) { return test.param.name; });

TEST(Drivers, AFaultySamplerIsReplacedByTheHostsAndAChosenGpuSaysWhatFailed) {
  const Snapshot start = soupOf("B3/S23:T128,128");
  const auto pictureBy = [&](const EngineFactory& factory) {
    Renderer renderer;
    renderer.update(World(start, factory), {Place{}, 1, {128, 128}}, {}, Patience::None);
    return renderer.drawPicture().pixels;
  };
  {
    const Miscompiler compiler("uint shift = uint(corner.x & 31);", "uint shift = 0u;");
    EXPECT_TRUE(pictureBy(gpuFactory()) == pictureBy(cpu()));
    EXPECT_EQ(Miscompiler::count(), 1);
  }
  const Miscompiler compiler("WORDS odd = west ^ east;", "WORDS odd = west | east;");
  World world(start, gpuFactory());
  EXPECT_THAT(refusalOf([&] { world.run(1).wait(); }), HasSubstr("wrong results in the shader"));
  EXPECT_TRUE(sameCells(world, World(start, cpu())));
}

TEST(Drivers, TheReportFindsAFaultThatOnlyALargerGridShows) {
  // A trial's grid is two tiles wide, so this escapes it.
  const Miscompiler compiler(
      "return ivec3(tile.y, next.y, next.y)",
      "if (tileCount.x > 2) next.x = tile.x; return ivec3(tile.y, next.y, next.y)");
  const DriverCheck check = checkSoup("B3/S23:T300,200", enginesWithGpu(), {});
  EXPECT_EQ(check.result, DriverCheck::Result::Wrong);
  DriverReport report;
  report.checks = {check};
  EXPECT_FALSE(report.isSound());
  EXPECT_THAT(driverText(report), HasSubstr("wrong. At generation"));
}

TEST(Drivers, ADriverThatCompilesByItselfIsNeverWaitedFor) {
  requireOpenGl();
  Simulation simulation(soupOf("B3/S23:T150,131"), gpuFactory({.pollsCompiler = true}));
  Renderer renderer;
  const auto draw = [&](double scale) {
    renderer.update(simulation.world(), {Place{}, scale, {64, 64}}, {}, Patience::None);
  };
  draw(0.5);
  renderer.neverWaitForShaders();
  const gl::Counters before = gl::counters();
  draw(0.25);
  EXPECT_TRUE(renderer.isBehind());
  EXPECT_EQ(gl::counters().draws, before.draws);
  draw(0.25);
  EXPECT_FALSE(renderer.isBehind());

  Task<> change = simulation.change(parseRule("345/2/4"));
  EXPECT_FALSE(change.resume(kNoDeadline));
  EXPECT_EQ(change.progress().activity, "Compiling shaders");
  change.wait();
  // Each shader has been drawn with by the time that it counts as ready.
  World world(soupOf("345/2/4:T150,131"), simulation.world().factory());
  const std::uint64_t drawsBefore = gl::counters().draws;
  while (world.awaitsCompiler()) continue;
  EXPECT_GT(gl::counters().draws, drawsBefore);
  simulation.step(140).wait();
  EXPECT_EQ(gl::counters().compiles, before.compiles);
}

/// A compiler as a browser has it, which gives each set at the second time of asking.
class BackgroundCompiler : public ::testing::Test {
 protected:
  BackgroundCompiler() {
    requireOpenGl();
    settings_.compiler = std::make_shared<ShaderCompiler>(settings_);
  }

  GpuSettings settings_{.pollsCompiler = true};
};

TEST_F(BackgroundCompiler, ARendererKeepsItsOldLookAndNeverWaits) {
  World world(soupOf("B3/S23:T150,131"), gpuFactory(settings_));
  world.run(1).wait();
  Renderer renderer(settings_.compiler, Renderer::Target::Texture);
  renderer.neverWaitForShaders();
  const auto catchUp = [&](const Camera& camera, const Style& style) {
    const std::uint64_t compiles = gl::counters().compiles;
    int frames = 0;
    do {
      renderer.update(world, camera, style, Patience::None);
      renderer.drawToTexture();
    } while (++frames < 10 && renderer.isBehind());
    EXPECT_GT(frames, 1);
    EXPECT_EQ(gl::counters().compiles, compiles);
    return renderer.drawPicture().pixels;
  };
  const auto waitedFor = [&](const Camera& camera, const Style& style) {
    Renderer waiting;
    waiting.update(world, camera, style, Patience::None);
    return waiting.drawPicture().pixels;
  };
  const Camera near{Place{}, 8, {64, 64}};
  const std::vector<std::uint8_t> first = catchUp(near, {});
  EXPECT_TRUE(first == waitedFor(near, {}));

  // The cells go on in the old colours, and no picture of those can be saved.
  world.run(1).wait();
  const Style age{.mode = ColourMode::Age};
  renderer.update(world, near, age, Patience::None);
  EXPECT_THROW(renderer.drawPicture(), std::logic_error);
  std::vector<std::uint8_t> meanwhile(4 * near.viewport.cells());
  renderer.drawToTexture().download(Rect::at({}, near.viewport), meanwhile.data());
  EXPECT_TRUE(meanwhile == waitedFor(near, {}));

  // A larger view needs new textures, as well as a sampler, the exposure and another look.
  const Camera far{Place{}, 0.5, {200, 200}};
  const std::vector<std::uint8_t> shown = catchUp(far, age);
  EXPECT_TRUE(shown == waitedFor(far, age));
}

TEST_F(BackgroundCompiler, AFilmThatZoomsOutNeverWaits) {
  const ScratchFolder folder;
  const RecordingPlan plan{.imageSize = {32, 32},
                           .frames = 4,
                           .camera = Camera{Place{}, 1},
                           .lastCamera = Camera{Place{}, 0.125}};
  const Snapshot start = soupOf("B3/S23:T128,128");
  const std::uint64_t compiles = gl::counters().compiles;
  record(start, gpuFactory(settings_), plan, folder / "gpu.gif").wait();
  EXPECT_EQ(gl::counters().compiles, compiles);
  record(start, cpu(), plan, folder / "cpu.gif").wait();
  EXPECT_TRUE(readFile(folder / "gpu.gif") == readFile(folder / "cpu.gif"));
}

TEST(Kernels, ManyPassesOfThreeGenerationsGetAKernelOfTheirOwn) {
  const Miscompiler harmless("#define DEPTH 3\n", "#define DEPTH (3)\n");
  const Snapshot start = soupOf("B3/S23:T4096,4096");
  World world(start, gpuFactory({.alwaysUsesDeepKernel = true}));
  world.advance(3, kNoDeadline);
  EXPECT_EQ(Miscompiler::count(), 0);
  while (world.generation() < 240) world.advance(3, kNoDeadline);
  EXPECT_GT(Miscompiler::count(), 0);
  EXPECT_TRUE(runsAsOnCpu(world, start, 240));
}

TEST(GpuPool, GivesMemoryBackAndKeepsEveryCell) {
  requireOpenGl();
  for (const char* rule : {"B3/S23", "B3/S23:T0,300"}) {
    const auto budget = std::make_shared<MemoryBudget>(1 << 30);
    const Snapshot start = startOf("gosper-glider-gun", rule);
    World world(start, gpuFactory({}, budget));
    World expected(start, cpu());
    // Lone cells, which die at once, and a glider in the last of their tiles.
    auto dust = std::make_shared<CellMap>();
    for (Coord i = 1; i <= 600; ++i) dust->set({i * 500, 20}, 1);
    for (const Point cell : {Point{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
      dust->set(cell + Point{400'000, 0}, 1);
    }
    for (World* each : {&world, &expected}) each->apply({.cleared = {}, .cells = dust}).wait();
    const std::uint64_t crowded = budget->used();
    for (World* each : {&world, &expected}) each->run(700).wait();
    EXPECT_LT(budget->used(), crowded / 8) << rule;
    EXPECT_TRUE(sameCells(world, expected));
    EXPECT_EQ(world.summary().population, expected.summary().population);
    EXPECT_EQ(world.summary().bounds, expected.summary().bounds);
  }
}

}  // namespace
}  // namespace lifescope
