#include "cli/bench/bench_rows.h"

#include <algorithm>
#include <functional>

#include "cli/bench/bench_baselines.h"
#include "cli/console.h"
#include "gpu/engine/gpu_type.h"
#include "gpu/engine/kernel/textbook_shader.h"
#include "gpu/gl/driver.h"
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/golly_folders.h"
#include "life/formats/library.h"
#include "life/formats/pattern_io.h"
#include "life/io/byte_sink.h"
#include "life/rules/rule_text.h"
#include "life/world/placement.h"
#include "life/world/world.h"

namespace lifescope {
namespace {

/// The generations for which a young soup is timed: whole passes, and too few for it to settle.
constexpr Generation kYoung = 112;
constexpr Generation kGollyGenerations = 512;
constexpr Generation kAshAge = 20'000;

double medianOfThree(const std::function<double()>& measure) {
  std::array seconds{measure(), measure(), measure()};
  std::ranges::sort(seconds);
  return std::max(seconds[1], 1e-6);
}

double secondsFor(const std::function<void()>& work) {
  const auto start = Clock::now();
  work();
  return secondsSince(start);
}

Snapshot benchSoup(Coord side, Edge edge = Edge::Torus, std::string_view rule = "B3/S23") {
  return makeSoup({.size = Size{side, side}, .edge = edge, .rule = parseRuleAndGrid(rule)},
                  kDefaultDensity, 1);
}

/// Each cell is in any of the four states.
Snapshot randomWireWorld(Coord side) {
  const Rect area = Rect::centred({side, side});
  Grid grid(area, 2);
  for (int plane = 0; plane < 2; ++plane) {
    std::ranges::copy(Soup(area, 0.5, plane).read(area).words(), grid.row(plane, area.y));
  }
  CellMap cells;
  cells.add(grid);
  return Snapshot::of({parseRule("WireWorld"), {}, 0, {}}, std::move(cells));
}

class Bench {
 public:
  Bench(Coord side, const Engines& engines)
      : side_(side),
        half_(std::max<Coord>(side_ / 2, 1)),
        gpu_(engines.factory(kGpuEngine)),
        cpu_(engines.factory(kCpuEngine)),
        hashLife_(engines.factory(kHashLifeEngine)),
        auto_(engines.factory(kAutoEngine)) {}

  BenchReport measureBriefly() {
    const Snapshot soup = benchSoup(side_);
    const BenchRow textbook = add(measureTextbook());
    add(measure("young soup", gpu_, soup, side_, kYoung), textbook, "textbook");
    add(measure("young soup, 1 generation a pass", gpu_, soup, side_, kYoung / 2, 1), textbook,
        "textbook");
    add(measure("young soup", cpu_, soup, side_, kYoung), textbook, "textbook");
    return report();
  }

  BenchReport measureAll(bool isFull) {
    const BenchRow life = youngSoups();
    againstGolly();
    sparsePatterns(isFull ? 100'000 : 2 * side_);
    regularPatterns(isFull);
    skipping();
    for (const Coord factor : {2, 8}) {
      if (factor == 2 || isFull) largeSoup(factor * side_, life);
    }
    ruleFamilies();
    wideRules();
    files();
    return report();
  }

 private:
  BenchReport report() const { return {gpu_.renderer, gpu_.kernel, cpu_.renderer, rows_}; }

  void showProgress() const {
    if (!watcher_(Progress("Measuring"))) throw Cancelled();
  }

  template <typename Result>
  Result finished(Task<Result> task) const {
    return std::move(task).showing(Progress("Measuring")).wait(watcher_);
  }

  BenchRow add(BenchRow row, const std::optional<BenchRow>& baseline = {},
               std::string_view name = {}) {
    showProgress();
    if (baseline) {
      row.baseline = name;
      row.ratio = row.cellsPerSecond() / baseline->cellsPerSecond();
    }
    rows_.push_back(row);
    return row;
  }

  /// Times `generations` from `start`, asked for `atOnce` at a time.
  BenchRow measure(std::string work, const EngineFactory& factory, const Snapshot& start,
                   Coord side, Generation generations, Generation atOnce = kMaxGeneration,
                   Generation untimed = 0) const {
    const double seconds = medianOfThree([&] {
      World world = finished(World::create(start, factory));
      finished(world.run(untimed));
      world.finish();
      const double before = world.stepSeconds();
      for (Generation done = 0; done < generations; done += atOnce) {
        finished(world.run(std::min(atOnce, generations)));
      }
      world.finish();
      return world.stepSeconds() - before;
    });
    return {std::move(work), std::string(factory.type.name), side, generations, seconds};
  }

  BenchRow measureTextbook() const {
    constexpr Coord kLongestSide = 8192;  // It takes 16 bits a cell.
    const auto side = std::min<Coord>({side_, kLongestSide, gl::queryDriver().maxTextureSize});
    const Snapshot soup = benchSoup(side);
    TextbookShader shader(*soup.cells, soup.cells->bounds());
    shader.run(1);
    const double once = secondsFor([&] { shader.run(1); });
    const auto generations = static_cast<Generation>(std::clamp(0.5 / once, 2.0, 1000.0));
    return {"young soup", "textbook shader", side, generations,
            medianOfThree([&] { return secondsFor([&] { shader.run(generations); }); })};
  }

  BenchRow youngSoups() {
    const Snapshot soup = benchSoup(side_);
    const BenchRow textbook = add(measureTextbook());
    BenchRow life = add(measure("young soup", gpu_, soup, side_, kYoung), textbook, "textbook");
    add(measure("young soup, 1 generation a pass", gpu_, soup, side_, kYoung / 2, 1), textbook,
        "textbook");
    add(measure("young soup, dead edges", gpu_, benchSoup(side_, Edge::Dead), side_, kYoung),
        textbook, "textbook");
    add(measure("young soup", cpu_, soup, side_, 4 * kYoung), textbook, "textbook");
    const Coord small = std::min<Coord>(side_, 1024);
    add(measure("young soup", referenceFactory(), benchSoup(small), small, 8), textbook,
        "textbook");
    return life;
  }

  std::string exported(const Snapshot& snapshot, Detail detail = Detail::Bare) const {
    std::string path = (folder_ / "soup.rle").string();
    const CellMap cells = finished(CellMap::copyOf(*snapshot.cells));
    finished(PatternWriter(path, snapshot.metadata.rule).write(snapshot.metadata, cells, detail));
    return path;
  }

  /// Golly's time for `arguments`, less its time for `less` if that is given.
  std::optional<BenchRow> addGolly(BenchRow row, const std::vector<std::string>& arguments,
                                   const std::vector<std::string>& less = {},
                                   const std::string& algorithm = "QuickLife") {
    if (!timeGolly(less.empty() ? arguments : less, folder_, algorithm)) return std::nullopt;
    row.engine = "Golly " + algorithm;
    row.seconds = medianOfThree([&] {
      showProgress();
      return timeGolly(arguments, folder_, algorithm).value_or(0) -
             (less.empty() ? 0 : timeGolly(less, folder_, algorithm).value_or(0));
    });
    return add(row);
  }

  void againstGolly() {
    const Snapshot soup = benchSoup(half_, Edge::Grow);
    const std::string file = exported(soup);
    const std::string work = "soup on the plane";
    const std::string steps = std::to_string(kGollyGenerations);
    const auto golly = addGolly({work, "", half_, kGollyGenerations},
                                {"-m", steps, "-i", steps, file}, {"-m", "0", file});
    for (const EngineFactory* factory : {&gpu_, &cpu_, &auto_}) {
      add(measure(work, *factory, soup, half_, kGollyGenerations), golly, "Golly");
    }
  }

  /// Times a gun and Acorn. A row's side is that of the box which the pattern ends in.
  void sparsePatterns(Generation generations) {
    for (const auto& [work, name] :
         {std::pair{"gun on the plane", "gosper-glider-gun"}, {"acorn on the plane", "acorn"}}) {
      const Snapshot start = placePattern(findInLibrary(name)->pattern);
      World end(start, cpu_);
      finished(end.run(generations));
      const Coord side = std::max(end.summary().bounds.width, end.summary().bounds.height);
      const std::string steps = std::to_string(generations);
      const auto golly =
          addGolly({work, "", side, generations}, {"-m", steps, "-i", steps, exported(start)});
      for (const EngineFactory* factory : {&gpu_, &cpu_}) {
        add(measure(work, *factory, start, side, generations), golly, "Golly");
      }
    }
  }

  /// Times patterns of Golly's collection, where that is installed: each once, with its loading.
  void regularPatterns(bool all) {
    constexpr std::array<std::pair<std::string_view, int>, 8> kRuns{{
        {"HashLife/catacryst.mc", 20},
        {"HashLife/metapixel-galaxy.mc.gz", 20},
        {"HashLife/puzzle.mc", 20},
        {"HashLife/totalperiodic.mc", 22},
        {"HashLife/linear-propagator-p237228340.mc.gz", 23},
        {"HashLife/hexadecimal.mc.gz", 18},
        {"HashLife/unlimited-novelty.mc", 17},
        {"Life/Breeders/switch-engine-ping-pong.rle", 23},
    }};
    for (const auto& [name, exponent] : std::span(kRuns).first(all ? kRuns.size() : 2)) {
      const std::filesystem::path file = gollyFolder("Patterns").value_or(folder_.path()) / name;
      if (!exists(file)) continue;
      // The exponents in `kRuns` are for a side of 8192. Other sides scale the run.
      const Generation generations = std::max<Generation>(
          (Generation{1} << exponent) / 8192 * std::bit_floor<Generation>(side_), 1);
      BenchRow row{file.stem().stem().string(), "", 0, generations};
      const auto timeOn = [&](const EngineFactory& factory) {
        row.engine = factory.type.name;
        row.seconds = secondsFor([&] {
          const ReadOptions options{
              .rule = std::nullopt, .memoryBudget = factory.memory->limit(), .keepsTree = true};
          World world = finished(
              World::create(placePattern(finished(readPatternFile(file, options))), factory));
          finished(world.run(generations));
          row.side = std::max(world.summary().bounds.width, world.summary().bounds.height);
        });
        return row;
      };
      const BenchRow ours = timeOn(hashLife_);
      std::optional<BenchRow> golly;
      const std::string steps = std::to_string(generations);
      if (const auto seconds = timeGolly({"-M", "4000", "-m", steps, "-i", steps, file.string()},
                                         folder_, "HashLife")) {
        golly = add({row.work, "Golly HashLife", row.side, generations, *seconds});
      }
      add(ours, golly, "Golly");
      add(timeOn(auto_), ours, "hashlife");
    }
  }

  /// The first generations after loading are not timed: they find out what has settled.
  void skipping() {
    constexpr Generation kSettling = 2 * 63;
    const Snapshot young = benchSoup(half_);
    const BenchRow busy = add(measure("young soup", gpu_, young, half_, 4 * kYoung));
    World aged = finished(World::create(young, cpu_));
    finished(aged.run(kAshAge));
    add(measure("ash at generation 20,000", gpu_, finished(aged.snapshot()), half_, 1000,
                kMaxGeneration, kSettling),
        busy, "young soup");

    const Coord side = std::max<Coord>(4 * side_, 64);
    if (!fits(side)) return;
    const BenchRow full = add(measure("young soup", gpu_, benchSoup(side), side, kYoung / 4));
    const Snapshot gun =
        placePattern(findInLibrary("gosper-glider-gun")->pattern, {.size = Size{side, side}});
    add(measure("lone gun", gpu_, gun, side, 1000, kMaxGeneration, kSettling), full, "young soup");
  }

  bool fits(Coord side) const {
    if (side <= gpu_.largestSquare(Rule::life())) return true;
    printNote(
        fmt::format("leaving out {}, which is past the memory budget", sizeText({side, side})));
    return false;
  }

  void largeSoup(Coord side, const BenchRow& life) {
    if (!fits(side)) return;
    const std::string name = fmt::format("gpu at {}", side_);
    const Generation generations = side > 2 * side_ ? kYoung / 8 : kYoung / 2;
    add(measure("young soup", gpu_, benchSoup(side), side, generations), life, name);
    add(measure("young soup", cpu_, benchSoup(side), side, 2 * kYoung), life, name);
  }

  /// None of these rules lets a soup settle this soon, so nothing is skipped.
  void ruleFamilies() {
    constexpr std::array<std::array<std::string_view, 2>, 8> kFamilies{{
        {"B/S", "B36/S23"},
        {"B/S", "B3678/S34678"},
        {"von Neumann", "B13/S13V"},
        {"hexagonal", "B24/S35H"},
        {"B0", "B013568/S01"},
        {"Generations", "345/2/4"},
        {"Hensel", "B2-a/S12"},
        {"Hensel", "B3/S2-i34q"},
    }};
    constexpr Generation kGenerations = 63;
    const BenchRow life = add(measure("Life B3/S23", gpu_, benchSoup(side_), side_, kGenerations));
    for (const auto& [family, rule] : kFamilies) {
      add(measure(fmt::format("{} {}", family, rule), gpu_, benchSoup(side_, Edge::Torus, rule),
                  side_, kGenerations),
          life, "Life");
    }
    const std::string_view random =
        "MAPr3kqVZ0xJ8dPq1mB7uYcT5hL2wNfA9sKeG4iXo6RjU+bC/vHy0nMzD8tQpW3lEa5SgO1IrF7dZkVx2cJuB6hYw";
    add(measure("MAP, a random table", gpu_, benchSoup(side_, Edge::Torus, random), side_,
                kGenerations),
        life, "Life");
  }

  /// Marks, a range and a rule file, each of which has kernels of its own.
  void wideRules() {
    constexpr Generation kGenerations = 64;
    for (const EngineFactory* factory : {&gpu_, &cpu_}) {
      const BenchRow life = measure("", *factory, benchSoup(half_), half_, 4 * kGenerations);
      add(measure("LifeHistory", *factory, benchSoup(half_, Edge::Torus, "LifeHistory"), half_,
                  4 * kGenerations),
          life, "Life");
    }
    const auto compare = [&](const std::string& work, const Snapshot& start,
                             const std::string& algorithm) {
      const Coord side = start.cells->bounds().width;
      const std::string file = exported(start, Detail::Whole);
      const std::string rules = (folder_ / "").string();
      const std::string steps = std::to_string(kGenerations);
      const auto golly =
          addGolly({work, "", side, kGenerations}, {"-s", rules, "-m", steps, "-i", steps, file},
                   {"-s", rules, "-m", "0", file}, algorithm);
      for (const EngineFactory* factory : {&gpu_, &cpu_}) {
        add(measure(work, *factory, start, side, kGenerations), golly, "Golly");
      }
    };
    const Coord side = std::max<Coord>(side_ / 8, 32);
    compare("Bosco's rule",
            makeSoup({.size = Size{2 * side, 2 * side}, .rule = parseRuleAndGrid("Bosco")}, 0.5, 1),
            "Larger than Life");
    const Snapshot wires = randomWireWorld(side);
    FileSink ruleFile(folder_ / "WireWorld.rule");
    ruleFile.write(fileOf(wires.metadata.rule)->text);
    ruleFile.commit();
    compare("WireWorld", wires, "RuleLoader");
  }

  void files() {
    const std::string file = exported(benchSoup(side_, Edge::Grow));
    const std::string copy = (folder_ / "copy.rle").string();
    std::optional<World> world;
    const auto read = [&] {
      world.reset();
      Pattern pattern = finished(readPatternFile(file, {std::nullopt, gpu_.memory->limit()}));
      world = finished(World::create(placePattern(std::move(pattern)), gpu_));
    };
    const auto write = [&] {
      finished(PatternWriter(copy, Rule::life()).write(world->metadata(), world->cells()));
    };

    const auto gollyReading = addGolly({"reading RLE", "", side_}, {"-m", "0", file});
    add({"reading RLE", "gpu", side_, 0, medianOfThree([&] { return secondsFor(read); })},
        gollyReading, "Golly");
    const auto gollyWriting =
        addGolly({"writing RLE", "", side_}, {"-m", "0", "-o", copy, file}, {"-m", "0", file});
    add({"writing RLE", "gpu", side_, 0, medianOfThree([&] { return secondsFor(write); })},
        gollyWriting, "Golly");
  }

  Coord side_;
  Coord half_;
  EngineFactory gpu_;
  EngineFactory cpu_;
  EngineFactory hashLife_;
  EngineFactory auto_;
  ProgressWatcher watcher_ = consoleProgress();
  ScratchFolder folder_;
  std::vector<BenchRow> rows_;
};

}  // namespace

BenchReport measureEngines(Coord side, const Engines& engines, bool isFull) {
  return Bench(side, engines).measureAll(isFull);
}

BenchReport measureYoungSoup(Coord side, const Engines& engines) {
  return Bench(side, engines).measureBriefly();
}

}  // namespace lifescope
