#include "life/formats/script/script_reader.h"

#include <algorithm>
#include <cmath>

#include "life/core/error.h"
#include "life/core/find.h"
#include "life/core/text.h"

namespace lifescope {
namespace {

constexpr auto kFarthestInScript = static_cast<double>(2 * kMaxCoordinate);
constexpr double kLatestInScript = 0x1p62;
constexpr std::size_t kMostScriptProblems = 20;

struct NamedColour {
  std::string_view name;
  std::array<std::uint8_t, 3> colour;
};

constexpr auto kNamedColours = std::to_array<NamedColour>({
    {"aqua", {0, 255, 255}},     {"black", {0, 0, 0}},        {"blue", {0, 0, 255}},
    {"brown", {165, 42, 42}},    {"cyan", {0, 255, 255}},     {"fuchsia", {255, 0, 255}},
    {"gold", {255, 215, 0}},     {"gray", {128, 128, 128}},   {"green", {0, 128, 0}},
    {"grey", {128, 128, 128}},   {"lime", {0, 255, 0}},       {"magenta", {255, 0, 255}},
    {"maroon", {128, 0, 0}},     {"navy", {0, 0, 128}},       {"olive", {128, 128, 0}},
    {"orange", {255, 165, 0}},   {"pink", {255, 192, 203}},   {"purple", {128, 0, 128}},
    {"red", {255, 0, 0}},        {"silver", {192, 192, 192}}, {"teal", {0, 128, 128}},
    {"violet", {238, 130, 238}}, {"white", {255, 255, 255}},  {"yellow", {255, 255, 0}},
});

/// Goes through the words once. A command whose arguments are wrong sets `expected_` and changes
/// nothing; reading goes on at the word that was wrong.
class ScriptParser {
 public:
  explicit ScriptParser(ScriptReading& reading) : reading_(&reading), script_(&reading.script) {}

  void readAll() {
    while (const ScriptWord* word = peek()) {
      ++next_;
      command_ = word;
      expected_.clear();
      if (word->isString) {
        waypoint().caption = word->text;
      } else if (word->text.starts_with('"')) {
        report("a string has no closing quote");
      } else if (!readView() && !readPlaying() && !readLabelling()) {
        passOver();
      }
      if (!expected_.empty()) {
        report(fmt::format("{} needs {}", upperCase(command_->text), expected_));
      }
    }
  }

 private:
  using Pair = std::array<double, 2>;

  const ScriptWord* peek() const {
    return next_ < reading_->source.words.size() ? &reading_->source.words[next_] : nullptr;
  }
  const ScriptWord& latest() const { return reading_->source.words[next_ - 1]; }
  bool is(std::string_view keyword) const { return command_->is(keyword); }
  bool ok() const { return expected_.empty(); }
  bool take(std::string_view keyword) {
    const bool found = peek() != nullptr && peek()->is(keyword);
    next_ += found ? 1 : 0;
    return found;
  }
  void skipWord() { next_ += peek() != nullptr && !peek()->is("]]") ? 1 : 0; }

  void report(std::string problem) {
    if (script_->problems.size() < kMostScriptProblems) {
      script_->problems.push_back(std::move(problem));
    }
  }
  void expect(std::string_view what) {
    if (!ok()) return;
    expected_ = what;
    if (peek() != nullptr) expected_ += fmt::format(", not \"{}\"", excerpt(peek()->text));
  }

  double number(std::string_view what, double least, double most) {
    const std::optional<double> value = ok() && peek() != nullptr ? peek()->number() : std::nullopt;
    if (!value || *value < least || *value > most) {
      expect(what);
      return least;
    }
    ++next_;
    return *value;
  }
  Generation generation(double least) {
    return static_cast<Generation>(number("a generation", least, kLatestInScript));
  }
  Pair velocity() {
    const auto speed = [&] { return number("two speeds from -8 to 8", -8, 8); };
    return {speed(), speed()};
  }
  /// A negative zoom is the number of cells to a pixel.
  double zoom() {
    const double value = number("a zoom", -kFarthestInScript, 2048);
    if (ok() && value > -1 && value * kFarthestInScript < 1) {
      --next_;
      expect("a zoom");
    }
    return value < 0 ? -1 / value : value;
  }
  double coordinate(bool isY, bool isOfView) {
    const double value = number("a coordinate", -kFarthestInScript, kFarthestInScript);
    if (ok()) reading_->coordinates.push_back({latest().span, value, isY, isOfView});
    return value;
  }
  template <typename Field, typename Value>
  void set(Field& field, const Value& value) const {
    if (ok()) field = value;
  }

  /// A point of interest has a view of its own, which is read and not used.
  Waypoint& waypoint() { return pointOfInterest_ ? *pointOfInterest_ : script_->waypoints.back(); }

  void addWaypoint(Generation generation, double pause) {
    pointOfInterest_.reset();
    script_->waypoints.push_back({.generation = generation, .pause = pause});
  }

  bool readView() {
    const bool isZoom = is("zoom") || is("z");
    if ((isZoom || is("x") || is("y")) && take("initial")) return true;
    if (is("x") || is("y")) {
      set(is("x") ? waypoint().x : waypoint().y, coordinate(is("y"), true));
    } else if (isZoom) {
      set(waypoint().zoom, zoom());
    } else if (is("autofit") || is("grid")) {
      (is("grid") ? waypoint().grid : waypoint().fits) = !take("off");
    } else if (is("linear") || is("bezier")) {
      skipWord();
      waypoint().isLinear = is("linear");
    } else if (is("width") || is("height")) {
      set(is("width") ? script_->width : script_->height,
          static_cast<int>(number("a size from 1 to 4096", 1, 4096)));
    } else if (is("track")) {
      set(script_->track, velocity());
    } else if (is("trackloop")) {
      const Generation period = generation(1);
      set(script_->track, velocity());
      set(script_->loop, period);
    } else if (is("trackbox")) {
      const Pair eastSouth = velocity();
      const Pair westNorth = velocity();
      set(script_->track,
          Pair{(eastSouth[0] + westNorth[0]) / 2, (eastSouth[1] + westNorth[1]) / 2});
    } else {
      return false;
    }
    return true;
  }

  void readLimit(std::optional<Generation>& limit) {
    const std::optional<Generation> value =
        take("off") ? std::nullopt : std::optional(generation(1));
    if (!pointOfInterest_) set(limit, value);
  }

  void readTime() {
    const Generation at = generation(0);
    const Generation before = script_->waypoints.back().generation;
    if (!ok() || at == 0) return;
    if (at <= before) expected_ = fmt::format("a generation after {}, not {}", before, at);
    addWaypoint(std::max(at, before), 0);
  }

  bool readPlaying() {
    if ((is("gps") || is("step") || is("stop") || is("loop")) && take("initial")) return true;
    if (is("autostart")) {
      script_->autoStart = !take("off");
    } else if (is("gps")) {
      set(waypoint().stepsPerSecond, number("a rate from 0.01 to 1000", 0.01, 1000));
    } else if (is("step")) {
      set(waypoint().step, generation(1));
    } else if (is("stop") || is("loop")) {
      readLimit(is("stop") ? script_->stop : script_->loop);
    } else if (is("t")) {
      readTime();
    } else if (is("pause")) {
      const double seconds = number("a number of seconds", 0, 86400);
      if (ok()) addWaypoint(script_->waypoints.back().generation, seconds);
    } else if (is("poi")) {
      pointOfInterest_.emplace();
    } else {
      return false;
    }
    return true;
  }

  void readLabel() {
    Label label = style_;
    label.x = coordinate(false, false);
    label.y = coordinate(true, false);
    label.zoom = zoom();
    take("fixed");
    if (peek() == nullptr || !peek()->isString) expect("its text in quotes");
    if (!ok()) return skipToText();
    label.text = peek()->text;
    reading_->labelSpans.push_back(command_->span.through(peek()->span));
    script_->labels.push_back(std::move(label));
    ++next_;
  }

  /// Passes over the rest of a faulty label, whose text would otherwise be taken for a caption.
  void skipToText() {
    const std::vector<ScriptWord>& words = reading_->source.words;
    for (std::size_t i = next_; i < std::min(next_ + 4, words.size()); ++i) {
      if (words[i].is("label") || words[i].is("]]")) return;
      if (!words[i].isString) continue;
      next_ = i + 1;
      return;
    }
  }

  void readLabelColour() {
    const std::string_view word = peek() != nullptr ? std::string_view(peek()->text) : "";
    const NamedColour* named = findIn(kNamedColours, word, &NamedColour::name);
    if (named != nullptr) {
      style_.colour = named->colour;
    } else if (word.size() == 7 && word[0] == '#' &&
               consistsOf(word.substr(1), "0123456789abcdef")) {
      const auto byte = [&](std::size_t at) {
        return static_cast<std::uint8_t>(std::stoi(std::string(word.substr(at, 2)), nullptr, 16));
      };
      style_.colour = {byte(1), byte(3), byte(5)};
    } else if (!word.empty() && isLetter(word[0])) {
      style_.colour.reset();  // One of the web's rarer names.
    } else {
      const auto part = [&] { return static_cast<std::uint8_t>(number("a colour", 0, 255)); };
      return set(style_.colour, std::array{part(), part(), part()});
    }
    ++next_;
  }

  void readLabelTime() {
    const bool always = take("all");
    const Generation first = always ? 0 : generation(0);
    const Generation last = always ? kMaxGeneration : generation(static_cast<double>(first));
    if (!always) generation(0);  // The generations that it takes to fade.
    set(style_.first, first);
    set(style_.last, last);
  }

  void readLabelZoomRange() {
    if (take("off")) return style_.zoomRange.reset();
    const Pair range{zoom(), zoom()};
    if (ok() && range[0] >= range[1]) expected_ = "the lesser zoom first";
    set(style_.zoomRange, range);
  }

  bool readLabelling() {
    if (is("label")) {
      readLabel();
      return true;
    }
    if (is("labelsize")) {
      set(style_.size, number("a size from 4 to 128", 4, 128));
      set(style_.sizeIsFixed, take("fixed"));
    } else if (is("labelalpha")) {
      set(style_.alpha, number("a number from 0 to 1", 0, 1));
    } else if (is("labelt")) {
      readLabelTime();
    } else if (is("labeltrack")) {
      set(style_.velocity, take("fixed") ? Pair{} : velocity());
    } else if (is("labelzoomrange")) {
      readLabelZoomRange();
    } else if ((is("color") || is("colour")) && take("label")) {
      readLabelColour();
    } else if (!command_->text.starts_with("label")) {
      return false;
    }
    reading_->stylesLabels = true;
    return true;
  }

  /// Takes those arguments of any other command that could be mistaken for commands or captions.
  void passOver() {
    const auto isAny = [&](std::initializer_list<std::string_view> keywords) {
      return std::ranges::any_of(keywords, [&](std::string_view keyword) { return is(keyword); });
    };
    if (isAny({"color", "colour", "theme", "title", "paste", "pastemode", "recipe", "rle"})) {
      skipWord();
      if (is("rle")) skipWord();
    } else if (isAny({"arrow", "polyline", "polyfill"})) {
      // Pairs of coordinates are followed by one zoom.
      const std::vector<ScriptWord>& words = reading_->source.words;
      while (ok() && next_ + 2 < words.size() && words[next_].number() &&
             words[next_ + 1].number() && words[next_ + 2].number()) {
        coordinate(false, false);
        coordinate(true, false);
      }
    }
  }

  ScriptReading* reading_;
  ViewerScript* script_;
  std::size_t next_ = 0;
  const ScriptWord* command_ = nullptr;
  std::string expected_;
  Label style_;  ///< How the next label will look.
  std::optional<Waypoint> pointOfInterest_;
};

}  // namespace

ScriptReading::ScriptReading(const Description& description) : source(description.comments) {
  script.frame = description.scriptFrame.value_or(Rect{});
  ScriptParser(*this).readAll();
}

ViewerScript ViewerScript::of(const Description& description) {
  return ScriptReading(description).script;
}

std::optional<double> Waypoint::speed() const {
  constexpr double kStepsPerSecond = 60;
  if (!stepsPerSecond && !step) return std::nullopt;
  return stepsPerSecond.value_or(kStepsPerSecond) * static_cast<double>(step.value_or(1));
}

bool hasScript(const Description& description) {
  const auto hasBrackets = [](const std::string& line) {
    return line.find("[[") != std::string::npos;
  };
  return std::ranges::any_of(description.comments, hasBrackets) &&
         !ScriptWords(description.comments).blocks.empty();
}

}  // namespace lifescope
