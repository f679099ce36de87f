#include "app/sources/lesson_reader.h"

#include <fmt/ranges.h>

#include <cmath>

#include "app/editing/editor.h"
#include "app/settings.h"
#include "app/sources/lesson_controls.h"
#include "app/sources/typed_json.h"
#include "life/core/error.h"
#include "life/core/find.h"
#include "life/core/text.h"
#include "life/io/byte_source.h"
#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

constexpr std::size_t kMostSteps = 200;
constexpr std::size_t kLongestTitle = 120;
constexpr std::size_t kLongestStepText = 2000;

/// Takes the values of one object of a lesson: the whole, or a step.
class LessonFields {
 public:
  LessonFields(const TypedJson& file, std::optional<std::size_t> step)
      : file_(&file),
        object_(step ? &file.value()["steps"][*step] : &file.value()),
        path_(step ? fmt::format("/steps/{}", *step) : ""),
        stepName_(step ? fmt::format(", step {}", *step + 1) : "") {}

  /// An error at `key`, or with none at the object.
  InputError mistake(std::string_view key, std::string_view what) const {
    const std::size_t line = file_->lineOf(key.empty() ? path_ : fmt::format("{}/{}", path_, key));
    return InputError{"line {}{}: {}", line, stepName_, what};
  }

  void allowOnly(std::initializer_list<std::string_view> keys) const {
    if (!object_->is_object()) {
      throw mistake("",
                    fmt::format("expected {{ and }} around the keys {}", fmt::join(keys, ", ")));
    }
    for (const auto& item : object_->items()) {
      if (std::ranges::count(keys, item.key()) > 0) continue;
      throw mistake(item.key(), fmt::format("\"{}\" is none of the keys {}", excerpt(item.key()),
                                            fmt::join(keys, ", ")));
    }
  }

  /// Null if the key is missing. Throws unless `isRight` accepts its value.
  template <typename Test>
  const nlohmann::json* find(const char* key, std::string_view expected, Test isRight) const {
    const auto found = object_->find(key);
    if (found == object_->end() || found->is_null()) return nullptr;
    if (isRight(*found)) return &*found;
    throw mistake(key,
                  fmt::format("\"{}\" must be {}, not {}", key, expected, excerpt(found->dump())));
  }

  /// Its lines are printable.
  std::string text(const char* key, std::size_t longest) const {
    const nlohmann::json* value = find(key, "a text in double quotes",
                                       [](const nlohmann::json& json) { return json.is_string(); });
    const std::string typed = value == nullptr ? "" : value->get<std::string>();
    if (typed.size() > longest) {
      throw mistake(key, fmt::format("\"{}\" may have up to {} bytes", key, withCommas(longest)));
    }
    std::string lines;
    for (const std::string_view line : split(typed, "\n")) {
      lines.append(trim(printable(line))) += '\n';
    }
    return std::string(trim(lines));
  }

  std::string required(const char* key, std::size_t longest) const {
    std::string words = text(key, longest);
    if (words.empty()) throw mistake(key, fmt::format("\"{}\" is missing or empty", key));
    return words;
  }

  bool flag(const char* key) const {
    const nlohmann::json* value =
        find(key, "true or false", [](const nlohmann::json& json) { return json.is_boolean(); });
    return value != nullptr && value->get<bool>();
  }

  double number(const char* key, double least, double most, double usual) const {
    const nlohmann::json* value = find(
        key, fmt::format("a number from {} to {}", least, most), [&](const nlohmann::json& json) {
          return json.is_number() && json.get<double>() >= least && json.get<double>() <= most;
        });
    return value == nullptr ? usual : value->get<double>();
  }

  /// One of `names`, typed in any case, or else nothing.
  template <typename Names>
  std::string choice(const char* key, const Names& names) const {
    const std::string typed = text(key, kLongestTitle);
    if (typed.empty()) return {};
    if (const auto* name = findIn(names, lowerCase(typed), lowerCase)) return std::string(*name);
    throw mistake(key, fmt::format(R"("{}" must be one of {}, not "{}")", key,
                                   fmt::join(names, ", "), excerpt(typed)));
  }

  std::optional<Point> cell(const char* key) const {
    const auto isCoordinate = [](const nlohmann::json& json) {
      return json.is_number() && std::trunc(json.get<double>()) == json.get<double>() &&
             std::abs(json.get<double>()) < static_cast<double>(kMaxCoordinate);
    };
    const nlohmann::json* value =
        find(key, "two whole numbers, as in [16, 5]", [&](const nlohmann::json& json) {
          return json.is_array() && json.size() == 2 && isCoordinate(json[0]) &&
                 isCoordinate(json[1]);
        });
    if (value == nullptr) return std::nullopt;
    return Point{value->at(0).get<Coord>(), value->at(1).get<Coord>()};
  }

 private:
  const TypedJson* file_;
  const nlohmann::json* object_;
  std::string path_;
  std::string stepName_;
};

LessonStep stepOf(const LessonFields& fields) {
  fields.allowOnly({"title", "text", "question", "pattern", "rule", "density", "play", "speed",
                    "counts", "tab", "tool", "mark"});
  return {.title = printable(fields.required("title", kLongestTitle)),
          .text = fields.required("text", kLongestStepText),
          .question = fields.text("question", kLongestStepText),
          .pattern = fields.text("pattern", kLongestLesson),
          .rule = fields.text("rule", kLongestStepText),
          .density = fields.number("density", 0, 1, kDefaultDensity),
          .plays = fields.flag("play"),
          .speed = fields.number("speed", 0.1, Settings::kFastestLimited, LessonStep().speed),
          .showsCounts = fields.flag("counts"),
          .tab = fields.choice("tab", kTabNames),
          .tool = fields.choice("tool", kToolNames),
          .marked = fields.cell("mark")};
}

TypedJson lessonJsonOf(std::string_view text) {
  if (text.size() > kLongestLesson) {
    throw InputError("a lesson may take up to {}", bytesText(kLongestLesson));
  }
  return {text, "pattern"};
}

Lesson lessonOf(const TypedJson& file) {
  const LessonFields fields(file, std::nullopt);
  fields.allowOnly({"title", "steps"});
  Lesson lesson{printable(fields.required("title", kLongestTitle)), {}, file.value().dump()};
  const std::string expected = fmt::format("a list of 1 to {} steps between [ and ]", kMostSteps);
  const nlohmann::json* steps = fields.find("steps", expected, [](const nlohmann::json& json) {
    return json.is_array() && !json.empty() && json.size() <= kMostSteps;
  });
  if (steps == nullptr) throw fields.mistake("", "\"steps\" is missing");
  for (std::size_t i = 0; i < steps->size(); ++i) lesson.steps.push_back(stepOf({file, i}));
  if (lesson.source.size() > kLongestLesson) {
    throw InputError("a lesson may take up to {}", bytesText(kLongestLesson));
  }
  return lesson;
}

Task<> checkWorldOf(const LessonStep& step, LessonFields fields) {
  const char* blamed = "rule";
  try {
    if (!step.rule.empty()) parseRuleAndGrid(step.rule);
    if (!step.pattern.empty()) blamed = "pattern";
    co_await step.world();
  } catch (const InputError& error) {
    throw fields.mistake(blamed, error.what());
  }
}

}  // namespace

bool isLessonPath(const std::filesystem::path& path) {
  return lowerCase(path.extension().string()) == ".json";
}

std::string lessonTextOf(const std::filesystem::path& path) {
  std::string text(kLongestLesson + 1, '\0');
  text.resize(openFile(path)->read(text));
  return text;
}

Lesson readLesson(std::string_view text) { return lessonOf(lessonJsonOf(text)); }

Task<SharedLesson> readAndCheckLesson(std::string text, std::string name) {
  try {
    const TypedJson file = lessonJsonOf(text);
    const SharedLesson lesson = std::make_shared<Lesson>(lessonOf(file));
    for (std::size_t i = 0; i < lesson->steps.size(); ++i) {
      const Progress checking("Checking the lesson", i, lesson->steps.size());
      co_await checking;
      Task<> check = checkWorldOf(lesson->steps[i], LessonFields(file, i));
      co_await std::move(check).showing(checking);
    }
    co_return lesson;
  } catch (const InputError& error) {
    throw error.at("{}", name);
  }
}

}  // namespace lifescope
