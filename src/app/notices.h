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

/// A failure as the window words it.
struct Remedy {
  std::string message;      ///< Worded as an `Error` is. Empty if the work was only cancelled.
  std::string advice = {};  ///< A sentence on what to do, or nothing.
  std::optional<Offer> offer = {};

  /// The message and the advice as sentences.
  std::string text() const;
};

struct Notice {
  enum class Tone { Plain, Good, Warning, Error };

  Tone tone = Tone::Plain;
  std::string text;
  std::optional<Offer> offer = {};
  std::optional<double> shownAt = {};
};

/// A dialog with Cancel and one or two offers, which stays until it is answered.
struct Question {
  std::string title;
  std::string text;
  Offer yes;  ///< What Enter chooses.
  std::optional<Offer> other = {};
};

/// The latest few notices, each for as long as it takes to read, and the open question.
class Notices {
 public:
  using Log = std::function<void(std::string_view)>;

  explicit Notices(Log logError = [](std::string_view) {}) : logError_(std::move(logError)) {}
  const std::deque<Notice>& shown() const { return shown_; }

  /// A notice takes the place of an older one with the same text.
  void add(Notice notice);
  void say(std::string text) { add({.text = std::move(text)}); }
  void warn(const std::vector<std::string>& warnings);
  /// Shows `remedy`, and logs its message.
  void showError(const Remedy& remedy);

  const std::optional<Question>& question() const { return question_; }
  void ask(Question question) { question_ = std::move(question); }
  void closeQuestion() { question_.reset(); }

  void dismiss(const std::string& text);
  /// Removes the errors that name this file, which is being tried again.
  void dismissErrorsIn(const std::string& fileName);
  void dismissErrors();
  void dismissAll() { shown_.clear(); }
  /// Removes the notices that have a button, since each is about the world for which it was made.
  void withdrawOffers();

  /// Removes the notices that have been shown long enough. Returns whether any came or went since
  /// the last call.
  bool age(double now);

 private:
  Log logError_;
  std::deque<Notice> shown_;
  std::optional<Question> question_;
};

}  // namespace lifescope
