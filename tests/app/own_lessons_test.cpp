// A teacher's own lessons.
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "app/commands/lessons.h"
#include "app/commands/links.h"
#include "app/commands/tabs.h"
#include "app/sources/lesson_controls.h"
#include "app/sources/lesson_reader.h"
#include "app/sources/link.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

std::string lessonWithStep(const std::string& keys) {
  return "{\"title\": \"L\", \"steps\": [\n{\"title\": \"A\", \"text\": \"a\", \"pattern\": "
         "\"block\"},\n"
         "{\"title\": \"B\", \"text\": \"b\",\n" +
         keys + "\n}]}";
}

TEST(OwnLessons, AMistakeIsNamedWithItsPlace) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {lessonWithStep(R"("patern": "block")"),
            "l.json: line 4, step 2: \"patern\" is none of the keys"},
           {lessonWithStep(R"("pattern": "glidr")"),
            "line 4, step 2: \"glidr\" is no name in the library"},
           {lessonWithStep("\"pattern\": \"x = 3, y = 3\n3o$\n3o!\",\n\"rule\": \"B9/S\""),
            "line 7, step 2: "},
           {lessonWithStep(R"("pattern": "pulsar", "rule": "B3/S23:T5,5")"),
            "line 4, step 2: the pattern needs a grid"},
           {lessonWithStep(R"("speed": "fast")"), "line 4, step 2: \"speed\" must be a number"},
           {lessonWithStep(R"("play": "yes")"), R"("play" must be true or false, not "yes")"},
           {lessonWithStep(R"("tool": "Pen")"), "must be one of Move, Draw"},
           {lessonWithStep(R"("mark": [1])"), "two whole numbers"},
           {lessonWithStep(R"("text": "c")"), "line 4: \"text\" is given twice"},
           {lessonWithStep("\"play\": true\n\"counts\": true"), "line 5: a comma"},
           {lessonWithStep(R"("question": "Why?)"), "line 4: a text must end"},
           {lessonWithStep("\u201Cplay\u201D: true"), "line 4: keys and text need straight"},
           {lessonWithStep(R"("play": True)"), "line 4: expected a text"},
           {"{\"title\": \"L\",\n\"steps\": [\n{\"title\": \"A\"}]}",
            "line 3, step 1: \"text\" is missing"},
           {R"({"title": "L", "steps": []})", "a list of 1 to 200 steps"},
           {R"({"title": "L", "steps": [)", "ends before"},
           {"[1]", "expected { and }"},
           {std::string(100, '['), "too many brackets"},
           {std::string(kLongestLesson + 1, ' '), "up to 256"},
           {"", "empty"}}) {
    const std::string typed = text;
    EXPECT_THAT(refusalOf([&] { readAndCheckLesson(typed, "l.json").wait(); }), HasSubstr(message));
  }
}

TEST(OwnLessons, AFileAsPeopleSaveItReadsAsACleanOne) {
  const std::string clean = lessonWithStep(R"("question": "Café // 2?", "pattern": "o$\no!")");
  const std::string typed =
      "\xEF\xBB\xBF// Mine\r\n" +
      lessonWithStep("\"question\": \"Caf\xE9 // 2?\", // Why\r\n\"pattern\": \"o$\r\no!\",");
  EXPECT_EQ(readLesson(typed).source, readLesson(clean).source);
  EXPECT_EQ(readLesson("```json\n" + clean + "\n```\n").source, readLesson(clean).source);
  EXPECT_EQ(readLesson(lessonWithStep(R"("mark": [2.0, -1])")).steps.at(1).marked, (Point{2, -1}));
}

TEST(OwnLessons, AnyWordsComeBackThroughALink) {
  EXPECT_TRUE(rc::check([] {
    const std::string words =
        "<" + *rc::gen::container<std::string>(rc::gen::inRange<char>(' ', 127)) + ">";
    const nlohmann::json step{{"title", "A"}, {"text", words}};
    const nlohmann::json file{{"title", "L"}, {"steps", nlohmann::json::array({step})}};
    const Link link{.pattern = {}, .lesson = readLesson(file.dump(2)).source};
    RC_ASSERT(readLesson(Link::parse(link.fragment()).lesson).steps.at(0).text == words);
  }));
}

TEST(OwnLessons, AControlIsMentionedByItsWholeName) {
  LessonStep step;
  step.text = "Steps: press +100, Select all and Step. Then take a census.";
  step.question = "And Keep fitted, or Step?";
  std::vector<std::string_view> names;
  for (const LessonControl* control : controlsMentionedIn(step)) names.push_back(control->words);
  EXPECT_THAT(names, ::testing::ElementsAre("+100", "Select all", "Step", "Keep fitted"));
}

TEST_F(AtWork, AnOwnLessonOpensFromADropAndResumesWhereItWasLeft) {
  const std::filesystem::path file = sourcePath("tests/data/lesson.json");
  const auto title = [&] { return stepAt(workspace_->lesson().value()).title; };
  start(startOf("glider"));
  send(cmd::OpenInNewTab{file});
  EXPECT_EQ(workspace_->session().documents.size(), 2U);
  EXPECT_EQ(title(), "A toad");
  EXPECT_EQ(workspace_->settings().speed, 2);
  EXPECT_EQ(workspace_->session().documents[0]->hiddenPace.speed, 60);
  send(cmd::GoToLesson{stepBeside(workspace_->lesson().value(), true).value()});
  EXPECT_FALSE(stepBeside(workspace_->lesson().value(), true));
  draw({{2, 0}});

  start(std::nullopt);
  EXPECT_EQ(title(), "Your turn");
  EXPECT_EQ(bodyOf(world()), "3o!");
  EXPECT_EQ(workspace_->session().lessons.all().front()->title, "Oscillators");
  const Link link{.pattern = {}, .lesson = workspace_->lesson().value().lesson->source};
  send(cmd::EndLesson{});
  send(cmd::OpenLink{link.fragment()});
  EXPECT_EQ(title(), "Your turn");

  send(cmd::ForgetLesson{});
  start(std::nullopt);
  EXPECT_FALSE(workspace_->lesson());
  EXPECT_EQ(workspace_->session().lessons.all().size(), builtInLessons().size());
}

TEST_F(AtWork, AWrongLessonChangesNothing) {
  start(startOf("glider"));
  writeFile(folder_ / "l.json", lessonWithStep(R"("pattern": "glidr")"));
  send(cmd::OpenInNewTab{folder_ / "l.json"});
  EXPECT_THAT(notices(), HasSubstr("line 4, step 2"));
  EXPECT_EQ(bodyOf(world()), "bo$2bo$3o!");
  EXPECT_EQ(workspace_->session().lessons.all().size(), builtInLessons().size());
}

TEST_F(AtWork, AMendedLessonLosesItsOldErrorAndShowsItsSoupsDensity) {
  const auto open = [&](const char* keys) {
    writeFile(
        folder_ / "a.json",
        fmt::format(R"({{"title": "T", "steps": [{{"title": "S", "text": "x", {}}}]}})", keys));
    send(cmd::OpenFile{folder_ / "a.json"});
  };
  start(startOf("block"));
  open(R"("densty": 0.3)");
  open(R"("density": 3)");
  EXPECT_THAT(notices(), ::testing::Not(HasSubstr("densty")));
  EXPECT_THAT(notices(), HasSubstr("a number from 0 to 1"));
  open(R"("density": 0.3, "rule": "B3/S23:T30,30")");
  EXPECT_EQ(workspace_->settings().density, 0.3);
}

}  // namespace
}  // namespace lifescope
