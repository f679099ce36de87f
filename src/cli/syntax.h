#pragma once

#include <deque>
#include <functional>
#include <string>

#include "life/core/count_text.h"
#include "life/core/error.h"
#include "life/core/generation.h"

namespace lifescope {

/// One flag or positional argument of a command.
struct Option {
  /// What it means to give the option more than once.
  enum class Repeats { LastWins, Refused, AddUp };

  std::string names;  ///< Such as "-o,--output". A name with no dash is a positional argument.
  std::string placeholder;  ///< Stands for the value in the help, such as "FILE".
  std::string help;
  /// Converts and stores a value, or throws an `InputError`.
  std::function<void(const std::string&)> take;
  bool isSwitch = false;          ///< Whether it takes no value.
  std::string group = "Options";  ///< Its heading in the help.
  bool isRequired = false;
  Repeats repeats = Repeats::LastWins;
  std::string needed = {};  ///< An option that must be given with this one.

  Option& required() {
    isRequired = true;
    return *this;
  }
  Option& once() {
    repeats = Repeats::Refused;
    return *this;
  }
  /// Calls `take` for each value. A positional argument then takes all the remaining words.
  Option& many() {
    repeats = Repeats::AddUp;
    return *this;
  }
  /// Refuses this option unless `other`, which must be declared earlier, is given too.
  Option& needs(const std::string& other) {
    needed = other;
    return *this;
  }
};

/// The options that a command declares. Each target must live until the command line is parsed.
/// This is plain data, so that only command_line.cpp has to compile CLI11.
class Syntax {
 public:
  /// An option with a value, which `parse` converts for `target`.
  template <typename Target, typename Parse>
  Option& value(const std::string& names, const std::string& placeholder, Target& target,
                Parse parse, const std::string& help) {
    return add({names, placeholder, help,
                [&target, parse](const std::string& text) { target = parse(text); }});
  }

  template <typename Target>
  Option& text(const std::string& names, const std::string& placeholder, Target& target,
               const std::string& help) {
    return value(names, placeholder, target, nonEmpty, help);
  }

  /// An option that may be repeated. Each value is appended to `target`.
  template <typename List>
  Option& list(const std::string& names, const std::string& placeholder, List& target,
               const std::string& help) {
    const auto take = [&target](const std::string& word) { target.emplace_back(nonEmpty(word)); };
    return add({names, placeholder, help, take}).many();
  }

  /// A whole number from `least` to `most`, which may be written as 1e6 or 2^30.
  template <typename Target>
  Option& count(const std::string& names, Target& target, std::uint64_t least, std::uint64_t most,
                const std::string& help) {
    const auto parse = [=](std::string_view word) { return parseCount(word, least, most); };
    return value(names, "N", target, parse, help);
  }

  Option& generations(Generation& target) {
    return count("-g,--generations", target, 0, kMaxGeneration,
                 "Generations to advance, such as 500, 1e6 or 2^30");
  }

  /// A file to write. A second one is refused, since the first would not be written.
  Option& file(const std::string& names, std::string& target, const std::string& help) {
    return text(names, "FILE", target, help).once();
  }

  /// A switch, which sets `target` to `setting`. Of two on one target, the later wins.
  Option& flag(const std::string& names, bool& target, const std::string& help,
               bool setting = true) {
    Option& option =
        add({names, "", help, [&target, setting](const std::string&) { target = setting; }});
    option.isSwitch = true;
    return option;
  }

  /// The options that are declared from now on come under this heading in the help.
  void beginGroup(const std::string& heading) { group_ = heading; }

  const std::deque<Option>& options() const { return options_; }

 private:
  static std::string nonEmpty(const std::string& word) {
    if (word.empty()) throw InputError("expected a name, but it is empty");
    return word;
  }

  Option& add(Option option) {
    option.group = group_;
    return options_.emplace_back(std::move(option));
  }

  std::deque<Option> options_;
  std::string group_ = "Options";
};

}  // namespace lifescope
