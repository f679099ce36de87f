#include "life/picture/paint/colouring.h"

#include <cmath>
#include <cstring>
#include <glm/common.hpp>

namespace lifescope {
namespace {

using Past = ColouredSquares::Past;

/// Asks in blocks that any graphics driver can hold in a texture, so that the GPU engine can
/// always sample its cells where they are.
std::vector<Sample> samplesOf(const World& world, const SampleWindow& window) {
  constexpr Coord kBlockSide = 2048;
  const Rect& all = window.squares;
  std::vector<Sample> samples(all.size().cells());
  forEachPoint(Rect::at({}, all.size()).inSquares(kBlockSide), [&](Point block) {
    const Rect part = Rect::cell(block).scaled(kBlockSide) & Rect::at({}, all.size());
    SampleList list;
    world.cells().sample({window.level, part.moved(all.origin()), window.wantsStates}, list);
    for (Coord y = 0; y < part.height; ++y) {
      std::copy_n(&list.samples[y * part.width], part.width,
                  &samples[(part.y + y) * all.width + part.x]);
    }
  });
  return samples;
}

/// How strongly a square shows, from 0 to 1, for each density. A square as dense as the mean of
/// those that show anything is bright. It stays short of full brightness only where so much of the
/// view is covered that there is a texture to see.
std::array<float, 256> presencesFor(const std::vector<Sample>& samples,
                                    const SampleWindow& window) {
  constexpr Coord kTaps = 128;
  const Size size = window.squares.size();
  float densities = 0;
  float covered = 0;
  forEachPoint(window.level > 0 ? Rect{0, 0, kTaps, kTaps} : Rect{}, [&](Point tap) {
    const Coord x = (2 * tap.x + 1) * size.width / (2 * kTaps);
    const Coord y = (2 * tap.y + 1) * size.height / (2 * kTaps);
    const float density = samples[y * size.width + x].density;
    densities += density;
    covered += density > 0 ? 1 : 0;
  });
  const float mean = std::clamp(densities / std::max(covered, 1.0F), 1.0F, 255.0F / 4);
  const float usual = glm::mix(1.3F, 0.8F, glm::smoothstep(0.02F, 0.5F, covered / (kTaps * kTaps)));
  std::array<float, 256> presences{};
  for (std::size_t i = 1; i < presences.size(); ++i) {
    const auto density = static_cast<float>(i);
    presences[i] = window.level == 0 ? density / 255
                                     : std::clamp(usual * std::pow(density / mean, 0.4F),
                                                  0.6F * usual - 0.18F, 1.0F);
  }
  return presences;
}

/// All that decides a square's colour and its next past.
struct Square {
  Sample now;
  Past past;
  std::uint8_t busy = 0;
  bool hasPast = false;
};

/// The colour of a square, and the value that its mode keeps for next time.
struct Shade {
  Colour colour;
  float value = 0;
};

class SquareShader {
 public:
  SquareShader(const World& world, const SampleWindow& window, const Style& style,
               const Recolouring& step, const std::vector<Sample>& samples)
      : theme_(*style.theme),
        mode_(style.mode),
        stateColours_(stateColoursOf(world.metadata().rule)),
        step_(&step),
        isCells_(window.level == 0),
        parity_(world.generation() % 2),
        // A run of even steps would leave the signature of the other parity ever older.
        forgetsOtherParity_(step.elapsed > 0 && std::fmod(step.elapsed, 2.0F) == 0),
        presences_(presencesFor(samples, window)) {
    const Rule& rule = world.metadata().rule;
    for (int state = 0; state < rule.states(); ++state) {
      palette_.at(state) = colourOfState(rule, state, theme_);
    }
  }

  std::pair<Rgba, Past> operator()(const Square& square) const {
    const Sample now = square.now;
    const float presence = presences_[now.density];
    Shade shade = byMode(square, presence);
    if (stateColours_ == StateColours::FromRule) {
      shade.colour = glm::mix(theme_.dead, palette_[now.state], std::sqrt(presence));
    } else if (stateColours_ == StateColours::Fading && now.state > 1) {
      shade.colour = palette_[now.state];
    }
    Past next{toByte(shade.value), now.density, square.past.signatures};
    next.signatures[parity_] = signatureOf(now);
    if (forgetsOtherParity_) next.signatures[1 - parity_] = 0;
    return {toRgba(shade.colour), next};
  }

 private:
  static std::uint8_t signatureOf(Sample sample) {
    return static_cast<std::uint8_t>(sample.signature % 255 + 1);
  }

  Colour heat(float value) const {
    const int from = std::min(static_cast<int>(3 * value), 2);
    return glm::mix(theme_.heat[from], theme_.heat[from + 1], 3 * value - static_cast<float>(from));
  }

  float decayed(float value) const {
    return std::max(value * step_->decay.x - step_->decay.y, 0.0F);
  }

  Shade byMode(const Square& square, float presence) const {
    const float before = static_cast<float>(square.past.value) / 255;
    const int change = square.now.density - square.past.density;
    switch (mode_) {
      case ColourMode::Plain:
        break;
      case ColourMode::Age: {
        const float age = change != 0 ? 0 : std::min(before + step_->elapsed / 255, 1.0F);
        return {glm::mix(theme_.dead, heat(1 - std::log2(1 + 255 * age) / 8), presence), age};
      }
      case ColourMode::Trails:
        return trail(step_->elapsed == 0 && change != 0 ? 0 : decayed(before), presence);
      case ColourMode::Changes:
        return birthOrDeath(change, before, presence);
      case ColourMode::Activity:
        return glow(activityOf(square, before), presence);
    }
    return {glm::mix(theme_.dead, theme_.alive, presence)};
  }

  Shade trail(float left, float presence) const {
    const float value = std::max(presence, left);
    const Colour wake =
        glm::mix(theme_.dead, glm::mix(theme_.fading[1], theme_.fading[0], value * value),
                 0.8F * std::min(3 * value, 1.0F));
    return {glm::mix(wake, theme_.alive, presence * presence), value};
  }

  /// The value is 0 for no change, a half for a death and 1 for a birth.
  Shade birthOrDeath(int change, float before, float presence) const {
    float value = change == 0 ? 0 : (change > 0 ? 1 : 0.5F);
    if (step_->elapsed == 0) value = change == 0 ? before : 0;
    if (value > 0.25F && value < 0.75F) {
      return {glm::mix(theme_.dead, theme_.died, std::max(presence, isCells_ ? 1 : 0.5F)), value};
    }
    return {glm::mix(theme_.dead, value > 0.75F ? theme_.born : theme_.alive, presence), value};
  }

  float activityOf(const Square& square, float before) const {
    const float elapsed = step_->elapsed;
    if (step_->busyIsFor > (square.hasPast ? BusyIsFor::SquaresWithNoPast : BusyIsFor::NoSquare)) {
      // Only someone who has watched each generation go by is shown the afterglow.
      const float afterglow = elapsed > 0 && elapsed <= 2 ? decayed(before) : 0;
      return std::max(afterglow,
                      square.now.density > 0 ? static_cast<float>(square.busy) / 255 : 0);
    }
    // Comparing with a generation of the same parity lets blinkers count as settled.
    const std::uint8_t then = square.past.signatures[parity_];
    if (then == 0) return before;
    if (elapsed == 0 || then == signatureOf(square.now)) return decayed(before);
    return glm::mix(decayed(before), 1.0F, std::max(isCells_ ? 0.75F : 0.5F, 1 - step_->decay.x));
  }

  Shade glow(float value, float presence) const {
    const float warmth = isCells_ ? value : value * (0.25F + 0.65F * presence);
    const Colour ground = glm::mix(theme_.dead, heat(value / 2), 0.16F * value * value);
    if (presence == 0) return {ground, value};
    return {glm::mix(ground, heat(warmth), glm::mix(presence, 1.0F, value / 2)), value};
  }

  Theme theme_;
  ColourMode mode_;
  StateColours stateColours_;
  const Recolouring* step_;
  bool isCells_;
  std::size_t parity_;
  bool forgetsOtherParity_;
  std::array<float, 256> presences_;
  std::array<Colour, kMaxStates> palette_{};
};

}  // namespace

ColouredSquares colourSquares(const World& world, const SampleWindow& window, const Style& style,
                              const Recolouring& step, const ColouredSquares& previous) {
  const std::vector<Sample> samples = samplesOf(world, window);
  const SquareShader shader(world, window, style, step, samples);
  const Size size = window.squares.size();
  const Rect remembered =
      Rect::at({}, style.mode == ColourMode::Plain ? Size{} : step.previousSize);
  ColouredSquares result{size, std::vector<Rgba>(samples.size()),
                         std::vector<Past>(samples.size())};
  result.states.resize(samples.size());
  std::ranges::transform(samples, result.states.begin(), &Sample::state);
  // Most of a view is runs of like squares, and only the first of each is worked out.
  Square last;
  std::pair<Rgba, Past> shaded = shader(last);
  forEachPoint(Rect::at({}, size), [&](Point at) {
    const Coord index = at.y * size.width + at.x;
    Square square{samples[index], {0, samples[index].density}};
    // The past is looked up by place, so it stays with its cells when the camera moves.
    const Point then{(step.moved.x + (at.x << step.level)) >> step.previousLevel,
                     (step.moved.y + (at.y << step.level)) >> step.previousLevel};
    square.hasPast = remembered.contains(then);
    if (square.hasPast) {
      const Past& stored = previous.pasts[then.y * previous.size.width + then.x];
      square.past = step.comparesSamples ? stored : Past{stored.value, square.now.density};
    }
    if (!step.busy.empty()) square.busy = step.busy[index];
    if (std::memcmp(&square, &last, sizeof(Square)) != 0) shaded = shader(last = square);
    result.colours[index] = shaded.first;
    result.pasts[index] = shaded.second;
  });
  return result;
}

}  // namespace lifescope
