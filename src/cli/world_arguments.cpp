#include "cli/world_arguments.h"

#include "cli/command_line.h"
#include "cli/values.h"
#include "gpu/context/headless.h"
#include "gpu/engine/kernel/kernel_source.h"
#include "life/formats/rule_search.h"

namespace lifescope {
namespace {

/// Refuses the flags that mean something only for a soup.
void checkPatternFlags(const WorldArguments& arguments) {
  if (arguments.density || arguments.seed) {
    throw InputError("{} is for a soup, so it cannot go with a pattern",
                     arguments.density ? "--density" : "--seed");
  }
  if (arguments.opening.size && arguments.opening.edge == Edge::Grow) {
    throw InputError("with --edge grow, --size is a soup's size, so it cannot go with a pattern");
  }
}

bool mayUseGpu(const EngineType& type) { return type.usesGpu || type == kAutoEngine; }

}  // namespace

EngineType parseEngine(std::string_view name) { return enginesWithGpu().typeNamed(name); }

void EngineArguments::declare(Syntax& syntax) {
  syntax.value("--engine", "NAME", type, parseEngine,
               enginesWithGpu().names() + " [auto; gpu in verify]");
  declareLimits(syntax);
}

void EngineArguments::declareLimits(Syntax& syntax) {
  const auto budget = [](const std::string& text) {
    return std::make_shared<MemoryBudget>(parseMemory(text));
  };
  const auto shape = [](const std::string& text) {
    // A wrong one is refused before any work.
    if (text != kMeasureKernel) KernelShape::parse(text);
    return text;
  };
  syntax.value("--memory", "SIZE", memory, budget, "The budget for all cells, such as 4G");
  syntax.value("--kernel", "RxG", gpu.kernel, shape,
               "The shader's rows a fragment and generations a pass, such as 32x7, or measure");
}

void EngineArguments::useForTrial() {
  type = type.value_or(kGpuEngine);
  gpu.alwaysUsesDeepKernel = true;
}

EngineType EngineArguments::chosen(const std::optional<EngineType>& other) const {
  if (gpu.kernel.empty()) return type.value_or(kAutoEngine);
  const EngineType result = type.value_or(kGpuEngine);
  if (mayUseGpu(result) || mayUseGpu(other.value_or(result))) return result;
  throw InputError("--kernel shapes the shader, which the {} engine does not use", result.name);
}

Engines EngineArguments::engines() const {
  GpuSettings settings = gpu;
  settings.startContext = [] { return std::shared_ptr<void>(gl::HeadlessContext::create()); };
  if (!settings.onFailedShader) {
    settings.onFailedShader = [](const std::string& why) { printNote(why + "; it is not used"); };
  }
  return enginesWithGpu(std::move(settings), memory);
}

Option& WorldArguments::declarePattern(Syntax& syntax) {
  return syntax
      .text("PATTERN", "", pattern,
            "A file, ARCHIVE.zip/NAME, - for standard input, a name, an apgcode or "
            "soup:SYMMETRY/SEED")
      .once();
}

void WorldArguments::declare(Syntax& syntax) {
  declareForSoups(syntax);
  syntax.value("--density", "D", density, parseDensity,
               "A soup's share of live cells, 0 to 1 or a percentage [0.375]");
  syntax.flag("--clip", opening.clips, "Leave out a pattern's cells that lie beyond the grid");
}

void WorldArguments::declareForSoups(Syntax& syntax) {
  syntax.beginGroup("World");
  syntax.value("--size", "N|WxH", opening.size, parseSize,
               "The grid [the file's; 1024 for a soup]");
  syntax.value("--edge", "MODE", opening.edge, parseEdge,
               "torus, dead, grow, klein, cross or sphere");
  syntax.text("--rule", "RULE", opening.rule,
              "Such as B36/S23, 345/2/4, HighLife or B3/S23:T80,60");
  syntax.list("--rules", "DIR", opening.ruleFolders,
              "A folder of rule files to search first; may be repeated");
  syntax.flag("--keep-marks", opening.dropsMarks,
              "Keep all the states of a History or Super rule [on]", false);
  syntax.flag("--drop-marks", opening.dropsMarks, "Keep only the live cells, under the base rule");
  engine.declare(syntax);
  syntax.count("--seed", seed, 0, ~std::uint64_t{0}, "A soup's seed [random, and reported]");
}

bool WorldArguments::asksForWorld() const {
  return opening.size || opening.edge || !opening.rule.empty() || opening.dropsMarks || density ||
         seed || engine.type;
}

std::vector<std::filesystem::path> WorldArguments::allRuleFolders() const {
  std::vector<std::filesystem::path> folders = opening.ruleFolders;
  for (const std::filesystem::path& folder : folders) {
    std::error_code unknown;
    if (!is_directory(folder, unknown)) {
      throw InputError("--rules: {} is no folder", folder.string());
    }
  }
  std::ranges::copy(usualRuleFolders(stateFolder()), std::back_inserter(folders));
  return folders;
}

Start WorldArguments::load(const EngineType& engineType, std::uint64_t memoryBudget, bool asJson,
                           const ProgressWatcher& progress) const {
  OpenOptions options = opening;
  options.keepsTree = engineType.holdsTrees;
  options.memoryBudget = memoryBudget;
  options.ruleFolders = allRuleFolders();
  if (!pattern) {
    const std::uint64_t chosen = seed.value_or(randomSeed());
    Start start{openSoup(options, density.value_or(kDefaultDensity), chosen), chosen, {}};
    if (!seed && !asJson) printNote(fmt::format("using a soup with --seed {}", chosen));
    return start;
  }
  checkPatternFlags(*this);
  Opened opened = openWorld(*pattern, std::move(options)).wait(progress);
  printWarnings(opened.warnings);
  return {std::move(opened.snapshot), std::nullopt, std::move(opened.warnings)};
}

}  // namespace lifescope
