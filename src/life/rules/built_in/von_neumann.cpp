#include "life/rules/built_in/von_neumann.h"

#include <cmath>

#include "life/core/find.h"
#include "life/core/text.h"
#include "life/rules/file/icons.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

/// The places of the neighbours to the east, north, west and south. A direction is an index here,
/// so adding 1 turns it to the left.
constexpr std::array<std::size_t, 4> kSidePlaces{5, 1, 3, 7};
constexpr int kFirstArrow = 9;
constexpr int kConfluent = 25;
constexpr int kFirstCrossing = 29;

struct Arrow {
  int direction = 0;
  bool isSpecial = false;
  bool isExcited = false;

  static std::optional<Arrow> of(int state) {
    if (state < kFirstArrow || state >= kConfluent) return std::nullopt;
    const int number = state - kFirstArrow;
    return Arrow{number % 4, number >= 8, number / 4 % 2 == 1};
  }
  int state() const {
    return kFirstArrow + direction % 4 + (isExcited ? 4 : 0) + (isSpecial ? 8 : 0);
  }
  int stateIfExcited(bool excited) const { return Arrow{direction, isSpecial, excited}.state(); }
};

bool pointsInward(const Arrow& arrow, int side) { return arrow.direction == (side + 2) % 4; }

/// Whether a confluent cell on that side sends a signal to the centre.
bool confluentSends(int state, int side) {
  return state == 27 || state == 28 || state == 31 || state == kFirstCrossing + side % 2;
}

/// What the four neighbours do to a cell. Each set has bit d for the neighbour in direction d.
struct Sides {
  static constexpr unsigned kRow = 0b0101;
  static constexpr unsigned kColumn = 0b1010;

  unsigned ordinary = 0;  ///< Ordinary arrows that point at the cell.
  unsigned special = 0;   ///< Special arrows that point at the cell.
  unsigned excited = 0;   ///< The excited ones among both.
  unsigned outlets = 0;   ///< Arrows that point elsewhere.
  unsigned senders = 0;   ///< Confluent cells that send a signal.

  explicit Sides(const Surroundings& cells) {
    for (int side = 0; side < 4; ++side) {
      const int state = cells.at(kSidePlaces.at(side));
      const unsigned bit = 1U << side;
      const std::optional<Arrow> arrow = Arrow::of(state);
      if (confluentSends(state, side)) senders |= bit;
      if (!arrow) continue;
      const bool isInward = pointsInward(*arrow, side);
      (isInward ? (arrow->isSpecial ? special : ordinary) : outlets) |= bit;
      if (isInward && arrow->isExcited) excited |= bit;
    }
  }

  unsigned ordinarySignals() const { return ordinary & excited; }
  unsigned specialSignals() const { return special & excited; }
  static bool onBothAxes(unsigned set) { return (set & kRow) != 0 && (set & kColumn) != 0; }

  /// A confluent cell takes a signal if all the ordinary arrows into it carry one.
  bool allInputsAreOn() const { return ordinary != 0 && ordinarySignals() == ordinary; }
  /// The state of a confluent cell that passes the signal on two generations later.
  int delayed(int own) const {
    return kConfluent + (allInputsAreOn() ? 1 : 0) + (own == 26 || own == 28 ? 2 : 0);
  }
  /// The state of a confluent cell that lets the signals in its row and its column cross.
  int crossed() const {
    const int axes =
        ((ordinarySignals() & kRow) != 0 ? 1 : 0) + ((ordinarySignals() & kColumn) != 0 ? 2 : 0);
    return axes == 0 ? kConfluent : kFirstCrossing - 1 + axes;
  }
};

// Nobili adds two uses of a confluent cell: as a crossing, and with no outlet, as a memory.
int nextConfluent(int own, const Sides& sides, bool isNobili) {
  if (sides.specialSignals() != 0) return 0;
  if (!isNobili) return sides.delayed(own);
  if (Sides::onBothAxes(sides.ordinary) && Sides::onBothAxes(sides.outlets)) return sides.crossed();
  const bool remembers = sides.outlets == 0 && !sides.allInputsAreOn() && own < kFirstCrossing;
  return remembers ? own : sides.delayed(own);
}

int nextInVonNeumann(const Surroundings& cells, bool isNobili) {
  const int own = cells[kCentrePlace];
  const Sides sides(cells);
  if (own >= kConfluent) return nextConfluent(own, sides, isNobili);
  if (const std::optional<Arrow> arrow = Arrow::of(own)) {
    // A signal of the other kind destroys an arrow. Any other excites it, except from in front.
    if ((arrow->isSpecial ? sides.ordinarySignals() : sides.specialSignals()) != 0) return 0;
    return arrow->stateIfExcited(((sides.excited | sides.senders) & ~(1U << arrow->direction)) !=
                                 0);
  }
  // A state under construction is the bits so far, as a number. 1001 to 10001 are finished parts.
  constexpr std::array kParts{11, 12, 17, 18, 19, 20, 25, 9, 10};
  const int bits = 2 * own + (sides.excited != 0 ? 1 : 0);
  return bits < kFirstArrow ? bits : kParts.at(bits - kFirstArrow);
}

// In Hutton's rule a single wire builds. Its tip shows the bits that it writes by being an excited
// ordinary or special arrow, and it retracts if a signal follows the last bit.
int nextOrdinaryInHutton(const Arrow& own, int ahead, const Sides& sides) {
  if (sides.specialSignals() != 0) return 0;
  const bool getsSignal = ((sides.ordinarySignals() | sides.senders) & ~(1U << own.direction)) != 0;
  if (ahead == 7 && own.isExcited) return getsSignal ? 1 : 0;  // It finishes a confluent cell.
  if (getsSignal) {
    const bool finishesOrdinary = ahead == 8 || ahead == (own.isExcited ? 4 : 5);
    const bool facesQuietSpecial = ahead >= 17 && ahead <= 20;
    return finishesOrdinary || facesQuietSpecial ? 0 : own.stateIfExcited(true);
  }
  const bool writesZeroNext = own.isExcited && ahead <= 3;
  return Arrow{own.direction, writesZeroNext, writesZeroNext}.state();
}

int nextSpecialInHutton(const Arrow& own, int ahead, const Sides& sides) {
  const bool getsOrdinary = sides.ordinarySignals() != 0;
  const unsigned behind = ~(1U << own.direction);
  const bool isTipOfWire = own.isExcited && ahead >= 1 && ahead <= 8 && sides.ordinary != 0;
  if (isTipOfWire && ahead <= 4) return Arrow{own.direction, !getsOrdinary, true}.state();
  if (isTipOfWire) return getsOrdinary ? 0 : Arrow{own.direction}.state();
  if (own.isExcited && ahead == 0) {
    return own.stateIfExcited((sides.specialSignals() & behind) != 0);
  }
  if (getsOrdinary) return 0;
  return own.stateIfExcited(((sides.specialSignals() | sides.senders) & behind) != 0);
}

// A finished arrow takes its direction from the arrow that wrote it.
int nextUnfinishedInHutton(int own, const Sides& sides) {
  const int bits = 2 * own + (sides.ordinarySignals() != 0 ? 1 : 0);
  if ((bits > 0 && bits < kFirstArrow) || bits == 15) return bits == 15 ? kConfluent : bits;
  // Hutton's definition does not say what happens with no writing arrow, or with several. The two
  // lists below give Golly's results for those cases.
  constexpr std::array kWriterOrder{2, 3, 0, 1};
  const int* side =
      findIn(kWriterOrder, true, [&](int other) { return (sides.excited >> other & 1) != 0; });
  if (side == nullptr) return std::array{0, 0, 0, 0, 0, 7, 17, 15, 8}.at(own);
  const int forward = (*side + 2) % 4;
  if (bits == 11 && (sides.special >> *side & 1) != 0) return kConfluent + forward;
  if (bits == 0) return Arrow{forward}.state();
  // For 1001 to 10001, the turns to the left. 1011 to 1110 make special arrows.
  constexpr std::array kTurns{2, 3, 0, 1, 2, 3, 0, 0, 1};
  return Arrow{forward + kTurns.at(bits - kFirstArrow), bits >= 11 && bits <= 14}.state();
}

int nextInHutton(const Surroundings& cells) {
  const int own = cells[kCentrePlace];
  const Sides sides(cells);
  if (own < kFirstArrow) return nextUnfinishedInHutton(own, sides);
  if (const std::optional<Arrow> arrow = Arrow::of(own)) {
    const int ahead = cells.at(kSidePlaces.at(arrow->direction));
    return (arrow->isSpecial ? nextSpecialInHutton : nextOrdinaryInHutton)(*arrow, ahead, sides);
  }
  if (sides.specialSignals() != 0) return 0;
  const bool liesInCrossing =
      std::popcount(sides.ordinary | sides.special) == 2 && std::popcount(sides.outlets) == 2;
  const bool crosses = own >= kFirstCrossing || (own == kConfluent && liesInCrossing);
  return crosses ? sides.crossed() : sides.delayed(own);
}

/// One state that stands for all those that a cell in state `own` cannot tell from `state`.
State vonNeumannKind(State own, std::size_t place, State state) {
  const auto side = static_cast<int>(findIn(kSidePlaces, place) - kSidePlaces.data());
  if (const auto self = Arrow::of(own); self && self->direction == side) return state;
  if (const std::optional<Arrow> arrow = Arrow::of(state)) {
    return pointsInward(*arrow, side) ? state : static_cast<State>(Arrow{side}.state());
  }
  return confluentSends(state, side) ? 27 : 0;
}

StateLook lookOfArrow(const Arrow& arrow) {
  constexpr std::array<std::uint32_t, 4> kColours{0x5959FF, 0x24C824, 0xEB2424, 0xBF49FF};
  constexpr std::array kDirections{"east", "north", "west", "south"};
  StateLook look{kColours.at((arrow.isSpecial ? 2 : 0) + (arrow.isExcited ? 1 : 0)),
                 fmt::format("{} {}{}", arrow.isSpecial ? "special" : "ordinary",
                             kDirections.at(arrow.direction), arrow.isExcited ? ", excited" : "")};
  drawIcon(look, [&](double x, double y) {
    const double along = std::array{x, -y, -x, y}.at(arrow.direction);
    const double across = std::abs(arrow.direction % 2 == 0 ? y : x);
    return along < 0.1 ? across < 0.2 : across < 1 - along - 0.05;
  });
  return look;
}

StateLook vonNeumannLook(int state) {
  if (state == 0) return {0x000000, "empty"};
  if (const std::optional<Arrow> arrow = Arrow::of(state)) return lookOfArrow(*arrow);
  if (state < kFirstArrow) {
    StateLook look{0xFF0000U | (30U * state) << 8, fmt::format("sensitised {:b}", state)};
    drawIcon(look, [](double x, double y) { return x * x + y * y < 0.7; });
    return look;
  }
  constexpr std::array<std::uint32_t, 7> kColours{0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7,
                                                  0x1BB0B0, 0x189C9C, 0x158989};
  constexpr std::array kNames{"confluent",         "confluent, charged",  "confluent, sending",
                              "confluent, both",   "crossing in the row", "crossing in the column",
                              "crossing both ways"};
  StateLook look{kColours.at(state - kConfluent), kNames.at(state - kConfluent)};
  drawIcon(look, [&](double x, double y) {
    const double distance = std::abs(x) + std::abs(y);
    return distance < 1 && (state != kConfluent || distance > 0.45);
  });
  return look;
}

Rule makeVonNeumannRule(std::string name, int states, const Law& law) {
  std::vector<StateLook> looks(states);
  for (int state = 0; state < states; ++state) looks[state] = vonNeumannLook(state);
  return builtInTreeRule(std::move(name),
                         treeOfLaw(states, Neighbourhood::VonNeumann, law, vonNeumannKind),
                         Neighbourhood::VonNeumann, std::move(looks));
}

}  // namespace

std::optional<Rule> findVonNeumannRule(std::string_view name) {
  const std::string lower = lowerCase(name);
  if (lower == "jvn29" || lower == "jvn-29") {
    static const Rule kRule = makeVonNeumannRule(
        "JvN29", 29, [](const Surroundings& cells) { return nextInVonNeumann(cells, false); });
    return kRule;
  }
  if (lower == "nobili32" || lower == "jvn-32") {
    static const Rule kRule = makeVonNeumannRule(
        "Nobili32", 32, [](const Surroundings& cells) { return nextInVonNeumann(cells, true); });
    return kRule;
  }
  if (lower == "hutton32" || lower == "modjvn-32") {
    static const Rule kRule = makeVonNeumannRule("Hutton32", 32, nextInHutton);
    return kRule;
  }
  return std::nullopt;
}

}  // namespace lifescope
