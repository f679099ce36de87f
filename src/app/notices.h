// What the workspace has to say to the user, and to ask.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/command.h"

namespace lifescope {

/// A button, and what it does.
struct Offer {
  std::string label;
  Command command;
};

struct Notice {
  enum class Tone { Plain, Good, Warning, Error };

  Tone tone = Tone::Plain;
  std::string text;
  std::optional<Offer> offer = {};
  std::optional<double> shownAt = {};
};

/// It stays until it is answered.
struct Question {
  std::string title;
  std::string text;
  Offer yes;
};

/// The latest few notices, each for as long as it takes to read.
class Notices {
 public:
  const std::deque<Notice>& shown() const { return shown_; }

  /// It takes the place of one with the same text.
  void add(Notice notice);
  void say(std::string text) { add({.text = std::move(text)}); }
  void warn(const std::vector<std::string>& warnings);

  void dismiss(const std::string& text);
  void dismissAll() { shown_.clear(); }
  /// For when the world is replaced, since an offer is about the world for which it was made.
  void withdrawOffers();

  /// Removes those that have been shown long enough. Gives whether any came or went since the last
  /// call.
  bool age(double now);

 private:
  std::deque<Notice> shown_;
};

}  // namespace lifescope
