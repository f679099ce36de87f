#include "window/touch.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace lifescope {
namespace {

/// These lengths are in heights of the text.
constexpr double kStillFinger = 0.6;
constexpr double kSecondTapReach = 1.8;
constexpr double kSlowestCoasting = 4;  ///< In each second.

constexpr double kSecondTapSeconds = 0.35;

InputEvent moveTo(glm::dvec2 place) {
  return {.kind = InputEvent::Kind::Move, .pointer = place, .isTouch = true};
}

InputEvent cancelledRelease() {
  return {.kind = InputEvent::Kind::Button,
          .code = GLFW_MOUSE_BUTTON_LEFT,
          .action = GLFW_RELEASE,
          .pointer = kNowhere,
          .isTouch = true,
          .isCancelled = true};
}

}  // namespace

InputEvent TouchGestures::button(glm::dvec2 place, int action) const {
  return {.kind = InputEvent::Kind::Button,
          .code = GLFW_MOUSE_BUTTON_LEFT,
          .action = action,
          .pointer = place,
          .isTouch = true,
          .isSecondTap = isSecondTap_,
          .reach = unit_};
}

InputEvent TouchGestures::scroll(double distance) const {
  /// ImGui scrolls so many lines for a notch of the wheel.
  constexpr double kLinesInNotch = 5;
  return {.kind = InputEvent::Kind::Scroll,
          .scroll = {0, distance / (kLinesInNotch * unit_)},
          .pointer = start_.place,
          .isTouch = true};
}

void TouchGestures::land(const Touch& touch, bool isOverCells, std::vector<InputEvent>& events) {
  const bool isFirst = fingers_.empty();
  fingers_[touch.finger] = touch.place;
  if (!isFirst) {
    if (gesture_ == Gesture::Press) events.push_back(cancelledRelease());
    gesture_ = startedOverCells_ || isOverCells ? Gesture::Pinch : Gesture::Ignored;
    return;
  }
  const std::optional<Touch> tap = std::exchange(lastTap_, std::nullopt);
  isSecondTap_ = tap && touch.time - tap->time < kSecondTapSeconds &&
                 glm::distance(touch.place, tap->place) < kSecondTapReach * unit_;
  // A finger that catches a moving list only stops it.
  const bool catches =
      gesture_ == Gesture::Coast && !isOverCells && std::abs(speed_) > 4 * kSlowestCoasting * unit_;
  gesture_ = catches ? Gesture::Scroll : Gesture::Undecided;
  start_ = touch;
  startedOverCells_ = isOverCells;
  speed_ = 0;
  movedAt_ = touch.time;
  events.push_back(moveTo(touch.place));
}

void TouchGestures::moveOne(glm::dvec2 from, const Touch& touch, std::vector<InputEvent>& events) {
  const glm::dvec2 way = glm::abs(touch.place - start_.place);
  if (gesture_ == Gesture::Undecided && glm::length(way) > kStillFinger * unit_) {
    gesture_ = startedOverCells_ || way.x > way.y ? Gesture::Press : Gesture::Scroll;
    isSecondTap_ = false;
    if (gesture_ == Gesture::Press) events.push_back(button(start_.place, GLFW_PRESS));
  }
  if (gesture_ == Gesture::Press) events.push_back(moveTo(touch.place));
  if (gesture_ != Gesture::Scroll) return;
  const double distance = touch.place.y - from.y;
  const double seconds = std::max(touch.time - std::exchange(movedAt_, touch.time), 0.008);
  speed_ = 0.4 * speed_ + 0.6 * distance / seconds;
  events.push_back(scroll(distance));
}

void TouchGestures::lift(const Touch& touch, std::vector<InputEvent>& events) {
  constexpr double kLongestRestBeforeFlick = 0.08;
  fingers_.erase(touch.finger);
  if (!fingers_.empty()) return;
  const Gesture ended = std::exchange(gesture_, Gesture::None);
  if (touch.phase == Touch::Phase::Cancel) {
    if (ended == Gesture::Press) events.push_back(cancelledRelease());
  } else if (ended == Gesture::Press) {
    events.push_back(button(touch.place, GLFW_RELEASE));
  } else if (ended == Gesture::Scroll && touch.time - movedAt_ < kLongestRestBeforeFlick) {
    gesture_ = Gesture::Coast;
    return;
  } else if (ended == Gesture::Undecided) {
    events = {button(start_.place, GLFW_PRESS), button(start_.place, GLFW_RELEASE)};
    if (!isSecondTap_) lastTap_ = touch;
    if (startedOverCells_) return;  // A tapped cell stays pointed at, and so can be explained.
  }
  events.push_back(moveTo(kNowhere));
}

std::vector<InputEvent> TouchGestures::handle(const Touch& touch, bool isOverCells, double unit) {
  std::vector<InputEvent> events;
  unit_ = unit;
  if (touch.phase == Touch::Phase::Down) {
    land(touch, isOverCells, events);
    return events;
  }
  if (!fingers_.contains(touch.finger)) return events;
  const glm::dvec2 from = std::exchange(fingers_[touch.finger], touch.place);
  if (touch.phase != Touch::Phase::Move) {
    lift(touch, events);
  } else if (gesture_ != Gesture::Pinch) {
    moveOne(from, touch, events);
  } else if (fingers_.size() == 2) {
    const glm::dvec2 other = fingers_.begin()->first == touch.finger ? fingers_.rbegin()->second
                                                                     : fingers_.begin()->second;
    events.push_back({.kind = InputEvent::Kind::Pinch,
                      .scroll = (touch.place - from) / 2.0,
                      .pointer = (touch.place + other) / 2.0,
                      .spread = std::max(glm::distance(touch.place, other), unit) /
                                std::max(glm::distance(from, other), unit),
                      .isTouch = true});
  }
  return events;
}

std::vector<InputEvent> TouchGestures::coast(double now) {
  constexpr double kSecondsToSlow = 0.25;
  if (gesture_ != Gesture::Coast) return {};
  if (std::abs(speed_) < kSlowestCoasting * unit_) {
    gesture_ = Gesture::None;
    return {moveTo(kNowhere)};
  }
  const double seconds = std::max(now - std::exchange(movedAt_, now), 0.0);
  const double before = std::exchange(speed_, speed_ * std::exp(-seconds / kSecondsToSlow));
  return {scroll((before - speed_) * kSecondsToSlow)};
}

bool TouchGestures::isAsking(double now) const {
  constexpr double kSecondsToAsk = 0.5;
  return gesture_ == Gesture::Undecided && now - start_.time > kSecondsToAsk;
}

bool TouchGestures::needsFrames() const {
  return gesture_ == Gesture::Coast || (gesture_ == Gesture::Undecided && !startedOverCells_);
}

}  // namespace lifescope
