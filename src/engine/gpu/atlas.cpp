#include "engine/gpu/atlas.h"

#include <vector>

namespace lifescope {
namespace {

/// llvmpipe draws in bins of 64 x 64 texels. In a texture that narrow, each bin is one stretch of
/// memory, which makes a pass of one generation about 15% faster.
constexpr Coord kPatchesPerBin = 16;

}  // namespace

PatchSheet PatchSheet::holding(Coord patches, Coord textureLimit) {
  PatchSheet sheet;
  const auto isTooNarrow = [&] {
    return sheet.patchesPerRow() < std::min(patches, kPatchesPerBin) ||
           4 * ceilDiv(patches, sheet.patchesPerRow()) > textureLimit;
  };
  while (isTooNarrow() && 8 * sheet.patchesPerRow() <= textureLimit) ++sheet.shift;
  sheet.rows = ceilDiv(patches, sheet.patchesPerRow());
  return sheet;
}

Atlas::Atlas(const TileLayout& layout, const KernelSpec& spec, Coord textureLimit)
    : spec_(spec),
      textureLimit_(textureLimit),
      sheet_(PatchSheet::holding(layout.tiles.cells() * spec.patchesPerTile(), textureLimit)) {}

// With rows and layers a power of two apart, all the texels of a block would compete for the same
// few cache lines. A spare patch on each axis spreads them out.
Size Atlas::textureSize() const {
  const auto padded = [&](Coord side) {
    return side > 4 * kPatchesPerBin && side + 4 <= textureLimit_ ? side + 4 : side;
  };
  return {padded(sheet_.texels().width), padded(sheet_.texels().height)};
}

bool Atlas::isPossible() const {
  return textureSize().height <= textureLimit_ &&
         gl::Texture::isPossible(gl::kRgba32Unsigned, textureSize(), spec_.layers());
}

/// Calls `transfer(texels, patchOffset, words)` for each part of the tiles that is in one row of
/// the texture. `patchOffset` counts from the first patch of `tiles`.
template <typename Transfer>
void Atlas::forEachRun(TileIndex first, const Grid& tiles, Transfer transfer) const {
  const Coord start = Coord{first} * spec_.patchesPerTile();
  const Coord count = tiles.area().width / kTileSide * spec_.patchesPerTile();
  std::vector<std::uint32_t> words;
  for (Coord done = 0; done < count;) {
    const Coord length =
        std::min(count - done, sheet_.patchesPerRow() - (start + done) % sheet_.patchesPerRow());
    const Rect texels = sheet_.texelsOf(start + done, length);
    words.resize(texels.size().cells() * spec_.layers() * 4);
    transfer(texels, done, words);
    done += length;
  }
}

/// Calls `visit(index, plane, row, column)` for each pair of texels side by side and each of their
/// four rows. The left one's word is at `index` of the transfer and the right one's at `index + 4`;
/// together they are word `column` of that row of the tiles.
template <typename Visit>
void Atlas::forEachWord(const Rect& texels, Coord patchOffset, Visit visit) const {
  const int strips = spec_.blockRows / 4;
  const int patchShift = std::countr_zero(static_cast<unsigned>(spec_.patchesPerTile()));
  Coord index = 0;
  for (int layer = 0; layer < spec_.layers(); ++layer) {
    for (Coord y = 0; y < 4; ++y) {
      for (Coord x = 0; x < texels.width; x += 2, index += 8) {
        const Coord patch = patchOffset + x / 4;
        const Coord block = (patch & (spec_.patchesPerTile() - 1)) * 4 + y;
        const Coord row = block * spec_.blockRows + Coord{4} * (layer % strips);
        for (Coord i = 0; i < 4; ++i) {
          visit(index + i, layer / strips, row + i, 2 * (patch >> patchShift) + x % 4 / 2);
        }
      }
    }
  }
}

void Atlas::upload(const gl::Texture& texture, TileIndex first, const Grid& tiles) const {
  forEachRun(first, tiles,
             [&](const Rect& texels, Coord offset, std::vector<std::uint32_t>& words) {
               forEachWord(texels, offset, [&](Coord index, int plane, Coord row, Coord column) {
                 const Word word = tiles.row(plane, tiles.area().y + row)[column];
                 words[index] = static_cast<std::uint32_t>(word);
                 words[index + 4] = static_cast<std::uint32_t>(word >> 32);
               });
               texture.upload(texels, words.data());
             });
}

void Atlas::download(const gl::Texture& texture, TileIndex first, Grid& tiles) const {
  forEachRun(first, tiles,
             [&](const Rect& texels, Coord offset, std::vector<std::uint32_t>& words) {
               texture.download(texels, words.data());
               forEachWord(texels, offset, [&](Coord index, int plane, Coord row, Coord column) {
                 tiles.row(plane, tiles.area().y + row)[column] =
                     words[index] | Word{words[index + 4]} << 32;
               });
             });
}

}  // namespace lifescope
