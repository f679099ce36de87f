#include "life/rules/neighbourhood.h"

namespace lifescope {

unsigned orientedConfiguration(unsigned configuration, Orientation orientation) {
  unsigned result = 0;
  forEachPoint(kAround, [&](Point offset) {
    if ((configuration & configurationBit(offset)) != 0) {
      result |= configurationBit(orientation(offset));
    }
  });
  return result;
}

Surroundings surroundingsOf(const Grid& cells, Point cell) {
  Surroundings around{};
  std::size_t place = 0;
  forEachPoint(kAround, [&](Point offset) { around.at(place++) = cells.get(cell + offset); });
  return around;
}

Surroundings surroundingsOf(unsigned configuration) {
  Surroundings cells{};
  for (std::size_t place = 0; place < cells.size(); ++place) {
    cells.at(place) = configuration >> (8 - place) & 1;
  }
  return cells;
}

std::vector<std::size_t> centreAndNeighbours(Neighbourhood neighbourhood) {
  const Surroundings counted = surroundingsOf(neighbourBits(neighbourhood));
  std::vector<std::size_t> places{kCentrePlace};
  for (std::size_t place = 0; place < counted.size(); ++place) {
    if (counted.at(place) != 0) places.push_back(place);
  }
  return places;
}

}  // namespace lifescope
