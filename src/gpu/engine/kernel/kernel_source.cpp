#include "gpu/engine/kernel/kernel_source.h"

#include <array>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/engine/tiled/backend.h"
#include "life/rules/circuit/tree_circuit.h"
#include "life/rules/range/range_rule.h"

namespace lifescope {
namespace {

using gl::define;

/// A macro that calls its argument with each number from `first` to before `end`.
std::string defineList(std::string_view name, int first, int end) {
  std::string text = fmt::format("#define {}(F)", name);
  for (int i = first; i < end; ++i) text += fmt::format(" F({});", i);
  return text + '\n';
}

std::string layoutConstants(const KernelSpec& spec) {
  return define("TILE_SIDE", kTileSide) + define("TILE_SHIFT", kTileLevel) +
         define("BLOCK_ROWS", spec.blockRows) +
         define("BLOCK_SHIFT", std::countr_zero(static_cast<unsigned>(spec.blockRows))) +
         define("PLANES", spec.planes) + define("SPARSE", spec.isSparse ? 1 : 0) +
         defineList("EACH_PLANE", 0, spec.planes) + defineList("EACH_LAYER", 0, spec.layers());
}

std::string signalName(Signal signal) {
  constexpr std::array kRows{"above", "here", "below"};
  constexpr std::array kColumns{"west", "centre", "east"};
  if (signal >= kCircuitInputs) return fmt::format("g{}", signal - kCircuitInputs);
  if (signal >= wallInput(0, 0)) return fmt::format("walls[{}]", signal - wallInput(0, 0));
  if (signal == kZeroInput) return "WORDS(0u)";
  if (signal == kOneInput) return "WORDS(0xFFFFFFFFu)";
  if (signal == kOddGenerationInput) return "oddGeneration";
  if (signal >= planeInput(0)) return fmt::format("state[{}]", signal - planeInput(0));
  if (const int sum = signal - rowSumInput(0, 0); sum >= 0) {
    return fmt::format("{}.sum{}", kRows.at(sum / 2), sum % 2 == 0 ? "Low" : "High");
  }
  return fmt::format("{}.{}", kRows.at(signal / 3), kColumns.at(signal % 3));
}

/// A macro that computes `circuit` into the array `results`. It is one line, since GLSL 3.30 cannot
/// continue a macro on the next.
std::string defineCircuit(std::string_view name, const Circuit& circuit, std::string_view results,
                          const std::function<std::string(Signal)>& nameOf = signalName) {
  constexpr std::array kOperators{"& ", "| ", "^ ", "& ~"};  // In the order of Gate::Op.
  std::string text = fmt::format("#define {}", name);
  for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
    const Gate& gate = circuit.gates[i];
    text += fmt::format(" WORDS g{} = {} {}{};", i, nameOf(gate.a),
                        kOperators.at(static_cast<std::size_t>(gate.op)), nameOf(gate.b));
  }
  for (std::size_t i = 0; i < circuit.outputs.size(); ++i) {
    text += fmt::format(" {}[{}] = {};", results, i, nameOf(circuit.outputs[i]));
  }
  return text + '\n';
}

/// The macro `TREE_CIRCUIT`, or nothing unless there is a tree that is small enough to be gates.
std::string defineTreeCircuit(const RuleTree* tree, int planes) {
  const std::optional<TreeCircuit> made = tree != nullptr ? circuitOfTree(*tree) : std::nullopt;
  if (!made) return "";
  const auto& inputs = made->inputs;
  return defineCircuit("TREE_CIRCUIT", made->circuit, "next", [&](Signal signal) {
    if (signal >= kCircuitInputs || signal == kZeroInput || signal == kOneInput) {
      return signalName(signal);
    }
    return fmt::format("around[{}]", inputs.at(signal).place * planes + inputs.at(signal).plane);
  });
}

/// The macros of range.glsl. A rule's limits and range are uniforms, so a change of them seldom
/// needs a new shader.
std::string rangeConstants(const RangeKernel* kernel) {
  if (kernel == nullptr) return define("HAS_RANGE", 0);
  const RangeRule* rule = &kernel->rule;
  int steepest = 0;  // The most by which the totals of two cells side by side can differ.
  forEachPoint(Rect::cell({}).grown(rule->range() + 1), [&](Point at) {
    steepest += std::max(rule->weightAt(at) - rule->weightAt(at + Point{1, 0}), 0);
  });
  int factors = 0;
  for (const WeightTerm& term : rule->terms()) factors += std::abs(term.factor);
  int laneBits = 8;
  while (laneBits < 32 && Coord{steepest} * factors >= 1 << (laneBits - 1)) laneBits *= 2;
  return define("HAS_RANGE", 1) + define("IS_SQUARE", rule->isSquare() ? 1 : 0) +
         define("IS_WIDE", 2 * rule->range() + 1 > 32 ? 1 : 0) +
         define("HAS_LISTS", needsTableOfFates(*rule) ? 1 : 0) +
         define("REACHES_FAR", rule->range() > kTileSide ? 1 : 0) +
         define("IS_TRIANGULAR", rule->neighbourhood() == Neighbourhood::Triangular ? 1 : 0) +
         define("MASKS", static_cast<int>(kernel->counted.outputs.size())) +
         defineCircuit("COUNTED_CIRCUIT", kernel->counted, "masks") +
         define("LANE_BITS", laneBits) + defineList("EACH_LANE_WORD", 0, laneBits) +
         defineList("EACH_COLUMN", 0, 32);
}

/// Like `signalName`, but every wall is 0. The driver then folds the gates that take walls, and
/// drops the fetches that fed them.
std::string nameWithoutWalls(Signal signal) {
  return signalName(signal >= wallInput(0, 0) && signal <= wallInput(2, 2) ? kZeroInput : signal);
}

std::string ruleConstants(const KernelSpec& spec, const CompiledRule& compiled,
                          bool hasWalls = true) {
  std::string inputs = "#define EACH_TREE_INPUT(F)";
  const RuleTree* tree = compiled.tree();
  for (const std::size_t place : tree != nullptr ? tree->inputs : std::vector<std::size_t>()) {
    inputs += fmt::format(" F({});", place);
  }
  const RangeKernel* range = compiled.range();
  Circuit circuit;
  if (compiled.circuit() != nullptr) circuit = *compiled.circuit();
  if (range != nullptr) circuit = range->next;
  return layoutConstants(spec) + define("DEAD_EDGES", spec.deadEdges ? 1 : 0) +
         define("HAS_MARKS", circuit.hasMarks ? 1 : 0) +
         define("HAS_TREE", tree != nullptr ? 1 : 0) +
         define("MASK_STATES", tree != nullptr && tree->hasMasks ? tree->states : 0) +
         define("TABLE_WIDTH", kRuleTextureWidth) + rangeConstants(range) + inputs + '\n' +
         defineTreeCircuit(tree, spec.planes) +
         defineCircuit("RULE_CIRCUIT", circuit, "state", hasWalls ? signalName : nameWithoutWalls);
}

std::string windowConstants(const KernelSpec& spec, int depth) {
  std::string strips = "#define EACH_WINDOW_STRIP(F)";
  for (int plane = 0; plane < spec.planes; ++plane) {
    for (int strip = (spec.blockRows - depth) / 4; 4 * strip < 2 * spec.blockRows + depth;
         ++strip) {
      strips += fmt::format(" F({}, {});", strip, plane);
    }
  }
  return define("DEPTH", depth) + strips + '\n' +
         defineList("EACH_INNER_ROW", 1, spec.blockRows + 2 * depth - 1) +
         defineList("EACH_BLOCK_ROW", depth, depth + spec.blockRows);
}

}  // namespace

KernelShape KernelShape::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "xX");
  const int rows = parts.size() == 2 ? parseNumber<int>(parts[0]).value_or(0) : 0;
  const int generations = parts.size() == 2 ? parseNumber<int>(parts[1]).value_or(0) : 0;
  if ((rows != 4 && rows != 8 && rows != 16 && rows != 32) || generations % 2 != 1 ||
      generations >= std::min(rows, 16)) {
    throw InputError(
        "the kernel must be ROWSxGENERATIONS, with 4, 8, 16 or 32 rows and an odd number of "
        "generations below both the rows and 16, not \"{}\"",
        excerpt(text));
  }
  return {rows, generations};
}

std::string KernelShape::text() const { return fmt::format("{}x{}", rows, generations); }

KernelShape KernelShape::fittedTo(int planes, int targets) const {
  const int share =
      static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(targets / planes, 1))));
  const int fitted = std::min(rows, 4 * share);
  return {fitted, fitted < rows ? std::min(generations, std::max(fitted / 2 - 1, 1)) : generations};
}

gl::ProgramSource quickStepSource(const KernelSpec& spec, const CompiledRule& compiled) {
  return {"patches.vert", "step_quick.frag", ruleConstants(spec, compiled)};
}

gl::ProgramSource stepSource(const KernelSpec& spec, const CompiledRule& compiled, int depth,
                             bool hasWalls) {
  return {"patches.vert", "step.frag",
          ruleConstants(spec, compiled, hasWalls) + windowConstants(spec, depth)};
}

gl::ProgramSource probeSource(const KernelSpec& spec, const CompiledRule& compiled) {
  return {"patches.vert", "probe.frag", ruleConstants(spec, compiled)};
}

gl::ProgramSource helperSource(const KernelSpec& spec, Helper helper) {
  const std::string layout = layoutConstants(spec);
  const std::string marks = define("COUNTS_MARKS", spec.hasMarks ? 1 : 0);
  switch (helper) {
    case Helper::Copy:
      return {"patches.vert", "copy.frag", layout};
    case Helper::Halo:
      return {"patches.vert", "halo.frag", layout + define("MAX_HALO_COPIES", kMaxHaloCopies)};
    case Helper::ProbePack:
      return {"fullscreen.vert", "probe_pack.frag",
              layout + define("HAS_CELLS_BIT", TileFinding::kHasCells) +
                  define("FIRST_RESTLESS_BIT", TileFinding::restlessBit(0))};
    case Helper::CountSquares:
      return {"patches.vert", "count_squares.frag", layout + marks};
    case Helper::CountTiles:
      return {"patches.vert", "count_tiles.frag", layout + marks};
    case Helper::TotalsOfTiles:
    case Helper::TotalsOfTotals:
      return {"fullscreen.vert", "count_totals.frag",
              layout + marks + define("FROM_TILES", helper == Helper::TotalsOfTiles ? 1 : 0) +
                  define("FAN_IN", kTotalsFanIn) + define("TOTALS_WIDTH", kTotalsWidth)};
    case Helper::TilePoints:
      return {"tile_points.vert", "tile_points.frag", layout};
    default:
      return {"fullscreen.vert", "sample.frag",
              layout + define("LEVEL",
                              static_cast<int>(helper) - static_cast<int>(Helper::SampleLevel0))};
  }
}

}  // namespace lifescope
