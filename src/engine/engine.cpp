#include "engine/engine.h"

#include <vector>

#include "gl/texture.h"

namespace lifescope {

Sample sampleOf(std::uint64_t count, int level, std::uint64_t hash) {
  return {.density =
              static_cast<std::uint8_t>((count * 255 + lowBits(Coord{2} * level)) >> (2 * level)),
          .state = static_cast<std::uint8_t>(count > 0),
          .signature = static_cast<std::uint8_t>(hash)};
}

void Engine::sample(const SampleWindow& window, const gl::Texture& target) const {
  const Coord side = Coord{1} << window.level;
  const Rect cells = window.squares.scaled(side).moved(area_.origin());
  const Coord partBits = std::min(side, kWordBits);
  std::vector<std::uint64_t> counts(window.squares.size().cells());
  std::vector<std::uint8_t> hashes(counts.size());
  for (const Rect& strip : stripsOf(cells & area_)) {
    const Grid grid = read(strip);
    for (Coord y = strip.y; y < strip.bottom(); ++y) {
      const Coord rowStart = ((y - cells.y) >> window.level) * window.squares.width;
      for (Coord index = 0; index < grid.wordsPerRow(); ++index) {
        Coord x = index * kWordBits;
        for (Word bits = grid.occupied(y, index); bits != 0; x += partBits) {
          const Word part = bits & lowBits(partBits);
          bits = bits >> (partBits - 1) >> 1;
          const Coord square = rowStart + (x >> window.level);
          counts[square] += std::popcount(part);
          hashes[square] += window.level == 0
                                ? grid.get({cells.x + x, y})
                                : static_cast<std::uint8_t>(mixBits(part * (2 * y + 1)));
        }
      }
    }
  }
  std::vector<Sample> samples(counts.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = sampleOf(counts[i], window.level, hashes[i]);
    if (window.level == 0) samples[i].state = hashes[i];
  }
  target.upload(Rect::at({}, window.squares.size()), samples.data());
}

}  // namespace lifescope
