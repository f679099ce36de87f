// A cell and its eight neighbours, as every rule of range 1 sees them.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "life/core/cells/grid.h"

namespace lifescope {

/// Only a range rule can be triangular. Its cells point up and down in turn, so a pattern stays the
/// same only when it is moved by an even x + y.
enum class Neighbourhood { Moore, VonNeumann, Hexagonal, Triangular };

/// A configuration is which of a cell and its eight neighbours live. It is a number below 512, read
/// row by row: NW is 256, the centre 16, SE 1.
inline constexpr unsigned kConfigurationCount = 512;
inline constexpr unsigned kCentreBit = 16;
inline constexpr int kMaxStates = 256;

/// The bit of the cell at `offset` from the centre of a configuration.
constexpr unsigned configurationBit(Point offset) { return 1U << (4 - 3 * offset.y - offset.x); }

/// The same configuration turned or mirrored.
unsigned orientedConfiguration(unsigned configuration, Orientation orientation);

/// The bits of a configuration that count as neighbours.
constexpr unsigned neighbourBits(Neighbourhood neighbourhood) {
  switch (neighbourhood) {
    case Neighbourhood::VonNeumann:
      return 0b010'101'010;
    case Neighbourhood::Hexagonal:
      return 0b110'101'011;
    case Neighbourhood::Moore:
    case Neighbourhood::Triangular:
      break;
  }
  return 0b111'101'111;
}

constexpr int neighbourCount(Neighbourhood neighbourhood) {
  return std::popcount(neighbourBits(neighbourhood));
}

/// The states of a cell and its eight neighbours, in reading order.
using Surroundings = std::array<State, 9>;
inline constexpr std::size_t kCentrePlace = 4;

/// The states around `cell`. `cells` must hold all nine.
Surroundings surroundingsOf(const Grid& cells, Point cell);
/// The live cells of a configuration in state 1, and the others in state 0.
Surroundings surroundingsOf(unsigned configuration);
/// The places in `Surroundings` of the centre, and then of its neighbours in reading order.
std::vector<std::size_t> centreAndNeighbours(Neighbourhood neighbourhood);

}  // namespace lifescope
