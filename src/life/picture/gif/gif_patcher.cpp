#include "life/picture/gif/gif_patcher.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <unordered_map>

#include "life/picture/gif/lzw_chooser.h"

namespace lifescope {
namespace {

/// A frame with more sharp changes of colour along its rows is busy, and gets a coarse palette.
/// Grid lines are too faint to count.
constexpr std::size_t kMostExactEdges = 10'000;
constexpr int kSharpEdge = 3 * 48 * 48;
/// How far a coarse palette may be off in red, green and blue, for a colour that few pixels have.
constexpr int kCoarseStep = 20;
/// The squared error that one colour may add to a frame, for each of the frame's pixels.
constexpr double kHarmlessError = 4;
constexpr std::size_t kMostReusedColours = 127;

int colourDistance(std::uint32_t a, std::uint32_t b) {
  int sum = 0;
  for (const int shift : {0, 8, 16}) {
    const int difference = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
    sum += difference * difference;
  }
  return sum;
}

/// Collects colours, and then picks a palette for them. giflib's own quantiser is deprecated, and
/// would shift the background.
class PaletteMaker {
 public:
  void count(std::uint32_t colour) {
    // Most pixels are like the one before, which saves looking them up.
    if (used_.empty() || used_[latest_].colour != colour) {
      if (!used_.empty() && colourDistance(used_[latest_].colour, colour) > kSharpEdge) ++edges_;
      latest_ = places_.try_emplace(colour, used_.size()).first->second;
      if (latest_ == used_.size()) used_.push_back({colour});
    }
    ++used_[latest_].pixels;
  }

  /// How often a pixel differed sharply from the one counted before it.
  std::size_t edges() const { return edges_; }

  /// Starts from `palette`, and keeps adding the colour that is worst served, by its distance from
  /// the palette and its number of pixels. A colour is served well enough if that product is at
  /// most `harmless`, and the distance at most `tolerance`.
  void extend(std::vector<std::uint32_t>& palette, std::size_t most, int tolerance,
              double harmless) {
    for (std::size_t i = 0; i < palette.size(); ++i) offer(palette[i], i);
    const auto need = [&](const Used& entry) {
      const double error = entry.pixels * entry.distance;
      return entry.distance <= tolerance && error <= harmless ? 0 : error;
    };
    while (palette.size() < most) {
      const Used worst = std::ranges::max(used_, {}, need);
      if (need(worst) == 0) break;
      offer(worst.colour, palette.size());
      palette.push_back(worst.colour);
    }
  }

  /// The nearest of the palette to a colour that was counted.
  std::optional<std::uint8_t> indexOf(std::uint32_t colour) {
    if (used_[latest_].colour != colour) {
      const auto place = places_.find(colour);
      if (place == places_.end()) return std::nullopt;
      latest_ = place->second;
    }
    return used_[latest_].nearest;
  }

 private:
  struct Used {
    std::uint32_t colour = 0;
    double pixels = 0;
    int distance = std::numeric_limits<int>::max();
    std::uint8_t nearest = 0;
  };

  void offer(std::uint32_t colour, std::size_t index) {
    for (Used& entry : used_) {
      const int distance = colourDistance(entry.colour, colour);
      if (distance >= entry.distance) continue;
      entry.distance = distance;
      entry.nearest = static_cast<std::uint8_t>(index);
    }
  }

  std::size_t edges_ = 0;
  std::vector<Used> used_;
  std::unordered_map<std::uint32_t, std::size_t> places_;
  std::size_t latest_ = 0;
};

std::vector<std::uint32_t> coloursOfPixels(const Picture& picture) {
  std::vector<std::uint32_t> colours(picture.pixels.size() / 4);
  for (std::size_t i = 0; i < colours.size(); ++i) {
    colours[i] = std::uint32_t{picture.pixels[4 * i]} << 16 |
                 std::uint32_t{picture.pixels[4 * i + 1]} << 8 | picture.pixels[4 * i + 2];
  }
  return colours;
}

}  // namespace

GifPatch GifPatcher::patchFor(const Picture& picture) {
  constexpr std::uint32_t kNoColour = ~std::uint32_t{0};
  std::vector<std::uint32_t> now = coloursOfPixels(picture);
  const bool isFirst = last_.empty();
  last_.resize(now.size(), kNoColour);
  shown_.resize(now.size(), kNoColour);
  const auto indexOf = [&](Point at) {
    return static_cast<std::size_t>(at.y * picture.size.width + at.x);
  };

  GifPatch patch;
  PaletteMaker colours;
  forEachPoint(Rect::at({}, picture.size), [&](Point at) {
    if (now[indexOf(at)] == last_[indexOf(at)]) return;
    if (!patch.box.contains(at)) patch.box = patch.box | Rect::cell(at);
    colours.count(now[indexOf(at)]);
  });
  if (patch.box.empty()) return {Rect::cell({}), 2, {}, 0, {0}};
  if (colours.edges() <= kMostExactEdges) {
    colours.extend(patch.palette, isFirst ? 256 : 255, 0, 0);
  } else {
    if (coarse_.size() > kMostReusedColours) coarse_.clear();
    colours.extend(coarse_, 255, 3 * kCoarseStep * kCoarseStep,
                   kHarmlessError * static_cast<double>(now.size()));
    patch.palette = coarse_;
  }
  if (!isFirst) patch.transparent = static_cast<std::uint8_t>(patch.palette.size());
  const std::size_t highestIndex = patch.palette.size() - (isFirst ? 1 : 0);
  patch.bits = std::max(2, static_cast<int>(std::bit_width(highestIndex)));

  std::vector<PixelChoice> choices;
  choices.reserve(static_cast<std::size_t>(patch.box.size().cells()));
  const std::uint8_t clear = patch.transparent.value_or(0);
  forEachPoint(patch.box, [&](Point at) {
    const std::size_t i = indexOf(at);
    const std::optional<std::uint8_t> own = colours.indexOf(now[i]);
    if (own && now[i] != last_[i] && patch.palette[*own] != shown_[i]) {
      shown_[i] = patch.palette[*own];
      choices.push_back({*own, *own});
    } else {
      choices.push_back({clear, own && patch.palette[*own] == shown_[i] ? *own : clear});
    }
  });
  patch.pixels = chooseForLzw(choices, patch.bits);
  last_ = std::move(now);
  return patch;
}

}  // namespace lifescope
