#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "life/picture/picture.h"

namespace lifescope {

/// One frame of a GIF: what must be drawn over the frames before it.
struct GifPatch {
  Rect box;
  int bits = 2;                        ///< Of an index into the palette.
  std::vector<std::uint32_t> palette;  ///< Up to 2^`bits` colours, as 0xRRGGBB.
  std::optional<std::uint8_t> transparent;
  std::vector<std::uint8_t> pixels;
};

/// Turns pictures of one size into patches. A patch keeps up to 255 colours exactly, unless it is
/// as busy as a soup. There the fine shades at the edges of cells would take most of the file.
class GifPatcher {
 public:
  GifPatch patchFor(const Picture& picture);

 private:
  std::vector<std::uint32_t> last_;   ///< The pixels of the last picture.
  std::vector<std::uint32_t> shown_;  ///< The same, in the colours that the palettes gave them.
  /// The palette of busy frames. It is kept until it is half full, so that colours do not flicker.
  std::vector<std::uint32_t> coarse_;
};

}  // namespace lifescope
