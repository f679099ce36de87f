#include "life/analysis/objects/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "life/analysis/objects/common_names.h"
#include "life/formats/apgcode.h"
#include "life/formats/library.h"

namespace lifescope {
namespace {

/// The 8 symmetries of a square, or the 12 of a hexagon on the grid that leaves out NE and SW.
std::vector<Symmetry> symmetriesOf(Neighbourhood neighbourhood) {
  const bool isHexagonal = neighbourhood == Neighbourhood::Hexagonal;
  const Symmetry turn = isHexagonal ? Symmetry{{1, 1}, {-1, 0}} : Symmetry{{0, 1}, {-1, 0}};
  std::vector<Symmetry> all;
  Symmetry turned{{1, 0}, {0, 1}};
  for (int i = 0; i < (isHexagonal ? 6 : 4); ++i) {
    all.push_back(turned);
    all.push_back({turned.down, turned.right});
    turned = {turn(turned.right), turn(turned.down)};
  }
  return all;
}

void keepBetter(std::string& best, std::string body) {
  if (best.empty() || body.size() < best.size() || (body.size() == best.size() && body < best)) {
    best = std::move(body);
  }
}

std::string withPrefix(const std::string& body, int period, bool moves, std::size_t population) {
  if (moves) return fmt::format("xq{}_{}", period, body);
  return period > 1 ? fmt::format("xp{}_{}", period, body)
                    : fmt::format("xs{}_{}", population, body);
}

Shape shapeOfEntry(const LibraryEntry& entry) {
  return shapeOf(entry.pattern.cells, entry.pattern.cells.bounds());
}

/// Whether an entry may repeat. Those of other categories do not, and some are slow to follow.
bool mayCycle(const LibraryEntry& entry) {
  constexpr std::array<std::string_view, 4> kCycling{"Still lifes", "Oscillators", "Spaceships",
                                                     "Other rules"};
  return std::ranges::find(kCycling, entry.category) != kCycling.end();
}

/// The first name that an object is given is the one that it keeps.
std::map<std::string, std::string> namesByApgcode() {
  constexpr int kLongestLibraryPeriod = 96;
  std::map<std::string, std::string> names;
  for (const LibraryEntry& entry : patternLibrary()) {
    const Rule& rule = entry.pattern.metadata.rule;
    if (!mayCycle(entry) || !hasObjects(rule)) continue;
    if (const auto cycle =
            findCycle(shapeOfEntry(entry), ShapeStepper(rule), kLongestLibraryPeriod)) {
      names.emplace(ApgcodeMaker(rule).codeOf(*cycle), entry.name());
    }
  }
  for (const CommonName& common : commonNames()) names.emplace(common.apgcode, common.name);
  return names;
}

}  // namespace

bool isSymmetric(const Rule& rule, Symmetry symmetry) {
  const unsigned counted = neighbourBits(rule.neighbourhood()) | kCentreBit;
  // Each configuration's image is that of a smaller one, and the image of one more cell.
  std::array<unsigned, kConfigurationCount> images{};
  for (unsigned bit = 1, index = 0; bit < kConfigurationCount; bit <<= 1, ++index) {
    const Point image = symmetry({1 - Coord{index % 3}, 1 - Coord{index / 3}});
    const bool isCounted = (counted & bit) != 0;
    if (isCounted && !kAround.contains(image)) return false;
    for (unsigned rest = 0; rest < bit; ++rest) {
      images.at(bit | rest) = images.at(rest) | (isCounted ? configurationBit(image) : 0);
    }
  }
  const RuleTable& table = rule.lifeLikeBase()->table();
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    if (table[configuration] != table[images.at(configuration)]) return false;
  }
  return true;
}

ApgcodeMaker::ApgcodeMaker(const Rule& rule)
    : states_(rule.states()), symmetries_(symmetriesOf(rule.neighbourhood())) {
  std::erase_if(symmetries_, [&](Symmetry symmetry) { return !isSymmetric(rule, symmetry); });
}

std::string ApgcodeMaker::bodyOf(const Shape& phase, Symmetry symmetry) const {
  std::vector<std::vector<Point>> layers(1);
  Rect box;
  for (const Cell& cell : phase) {
    const Point image = symmetry(cell);
    box = box | Rect::cell(image);
    const unsigned bits = apgcodeLayersOf(cell.state, states_);
    for (std::size_t layer = 0; bits >> layer != 0; ++layer) {
      if (layer == layers.size()) layers.emplace_back();
      if ((bits >> layer & 1) != 0) layers[layer].push_back(image);
    }
  }
  std::string body;
  for (const std::vector<Point>& layer : layers) {
    body += (body.empty() ? "" : "_") + apgcodeBody(layer, box.origin());
  }
  return body;
}

std::string ApgcodeMaker::bodyOf(const Shape& phase) const {
  std::string best;
  for (const Symmetry symmetry : symmetries_) keepBetter(best, bodyOf(phase, symmetry));
  return best;
}

std::string ApgcodeMaker::codeOf(const Cycle& cycle) const {
  std::string best;
  for (const Shape& phase : cycle.phases) keepBetter(best, bodyOf(phase));
  return withPrefix(best, cycle.period(), cycle.displacement != Point{}, cycle.phases[0].size());
}

Task<std::string> ApgcodeMaker::codeOf(Shape shape, ShapeStepper stepper, int period) const {
  std::string best;
  Shape phase = shape;
  for (int i = 0; i < period; ++i) {
    for (const Symmetry symmetry : symmetries_) {
      co_await Progress("Finding the apgcode", i, period);
      keepBetter(best, bodyOf(phase, symmetry));
    }
    phase = stepper.advance(phase, i);
  }
  if (phase.empty() || phase != moved(shape, phase[0] - shape[0])) co_return std::string();
  co_return withPrefix(best, period, phase != shape, shape.size());
}

std::string nameOfApgcode(const std::string& apgcode) {
  static const std::map<std::string, std::string> kNames = namesByApgcode();
  const auto found = kNames.find(apgcode);
  return found == kNames.end() ? "" : found->second;
}

std::string nameOfShape(const Shape& shape, const Rule& rule) {
  for (const LibraryEntry& entry : patternLibrary()) {
    if (entry.pattern.metadata.rule != rule || entry.pattern.cells.population() != shape.size()) {
      continue;
    }
    const Shape known = shapeOfEntry(entry);
    const Rect box = boundsOf(shape);
    const Rect knownBox = boundsOf(known);
    if (box.size().cells() != knownBox.size().cells()) continue;
    const ApgcodeMaker maker(rule);
    if (maker.bodyOf(known) == maker.bodyOf(shape)) return entry.name();
  }
  return "";
}

}  // namespace lifescope
