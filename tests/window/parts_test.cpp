// The parts of the window that need no display.
#include <GLFW/glfw3.h>

#include <set>

#include "support/helpers.h"
#include "window/actions/keys.h"
#include "window/canvas/overlays.h"
#include "window/dialogs/page_files.h"
#include "window/widgets/number_box.h"
#include "window/widgets/wrapping_box.h"

namespace lifescope {
namespace {

TEST(Classroom, ExplainsACellsFate) {
  const Snapshot blinker = startOf("blinker");
  const Grid cells = blinker.cells->read({-3, -3, 9, 9});
  EXPECT_EQ(explainCell(cells, {1, 1}, blinker.metadata), "dead, 3 neighbours: born");
  EXPECT_EQ(explainCell(cells, {0, 1}, blinker.metadata), "dead, 2 neighbours: stays dead");
  EXPECT_EQ(explainCell(cells, {1, 0}, blinker.metadata), "alive, 2 neighbours: survives");
  EXPECT_EQ(explainCell(cells, {0, 0}, blinker.metadata), "alive, 1 neighbour: dies");
}

TEST(WrappingBox, WrapsWhatIsTypedAndKeepsOnlyTheLineEndsThatWereTyped) {
  const auto fits = [](std::string_view line) { return line.size() <= 9; };
  WrappingBox box;
  const std::string typed = "one two three\nfour unbreakable five";
  for (const char c : typed) box.takeEdit(box.shown() + c, fits);
  EXPECT_EQ(box.shown(), "one two\nthree\nfour\nunbreakable\nfive");
  EXPECT_EQ(box.text(), typed);
  box.takeEdit(box.shown().substr(4), fits);
  EXPECT_EQ(box.shown(), "two three\nfour\nunbreakable\nfive");
  EXPECT_EQ(box.text(), typed.substr(4));
}

TEST(Actions, NoKeyHasTwoMeaningsInEitherScheme) {
  for (const bool golly : {false, true}) {
    Settings settings;
    settings.gollyKeys = golly;
    std::set<std::string_view> keys;
    std::set<std::string_view> conditionalKeys;
    for (const Action& action : actions()) {
      for (const std::string_view key : keysOf(action, settings, false)) {
        // A row with a condition would never be reached behind one without.
        EXPECT_FALSE(keys.contains(key)) << key;
        EXPECT_TRUE((action.when == nullptr ? keys : conditionalKeys).insert(key).second) << key;
      }
    }
  }
}

TEST(Actions, EachHasANameOfItsOwnAndAWayToReachIt) {
  for (const Action& action : actions()) {
    EXPECT_EQ(&actionNamed(action.name), &action) << action.name;
    EXPECT_EQ(action.button.places.empty(), action.button.label.empty()) << action.name;
    EXPECT_FALSE(action.keys.own.empty() && action.keys.golly.empty() &&
                 action.button.places.empty())
        << action.name;
  }
  EXPECT_THAT(keysOf(actionNamed("New random soup"), {}, false), ::testing::ElementsAre("Ctrl+R"));
  EXPECT_THAT(keysOf(actionNamed("New random soup"), {}, true), ::testing::IsEmpty());
}

TEST(Actions, AKeyIsWhatItTypesOnTheUsersLayout) {
  const auto name = [](int place, char32_t typed, int modifiers) {
    return nameOfKey(
        {.kind = InputEvent::Kind::Key, .code = place, .modifiers = modifiers, .typed = typed});
  };
  EXPECT_EQ(name('Y', 'z', 0), "Z");  // German.
  EXPECT_EQ(name('8', '[', GLFW_MOD_ALT), "[");
  EXPECT_EQ(name('[', U'ü', 0), "");
  EXPECT_EQ(name('1', '1', GLFW_MOD_SHIFT), "1");         // French.
  EXPECT_EQ(name('F', U'А', GLFW_MOD_SHIFT), "Shift+F");  // Russian.
  EXPECT_EQ(name('=', '=', 0), "+");
  EXPECT_EQ(name(GLFW_KEY_KP_SUBTRACT, 0, 0), "-");
}

TEST(Download, AnyNameBecomesThatOfAFile) {
  EXPECT_EQ(downloadName("gun v1.2", "a.rle"), "gun v1.2.rle");
  EXPECT_EQ(downloadName("B3/S23 glider", "a.rle"), "B3_S23 glider.rle");
  EXPECT_EQ(downloadName(" .gun.MC.gz ", "a.rle"), "gun.MC.gz");
  EXPECT_EQ(downloadName("gun.rle", "a.png"), "gun.rle.png");
  EXPECT_EQ(downloadName("gun.PNG", "a.png"), "gun.PNG");
  EXPECT_EQ(downloadName(" .. ", "a.png"), "");
}

TEST(NumberBox, TakesTheWholeOfItsTextOrNothing) {
  NumberBox<std::int64_t> box(0, -5000, std::int64_t{1} << 40);
  for (const auto& [text, value] : std::vector<std::pair<std::string, std::optional<std::int64_t>>>{
           {"2,000", 2000},
           {" -1,500 ", -1500},
           {"2^40", std::int64_t{1} << 40},
           {"2.5e3", 2500},
           {"50x0", {}},
           {"2,00", {}},
           {"1,5", {}},
           {"2.5", {}},
           {"2 000", {}},
           {"", {}},
           {"-", {}},
           {"2^41", {}},
           {"-5001", {}},
           {"18446744073709551615", {}}}) {
    box.type(text);
    EXPECT_EQ(box.value(), value) << text;
  }
}

TEST(Settings, ComeBackAndIgnoreWhatMakesNoSense) {
  Settings saved;
  saved.style = {&findTheme("light"), ColourMode::Trails, false};
  saved.speed = Pacer::kUnlimited;
  saved.gollyKeys = true;
  saved.patternFolders = {"/a b"};
  saved.previewGenerations = 30;
  saved.noteRecentFile("/a b/c.rle");
  const Place place{{-4, kMaxCoordinate - 3}, {0.5, 0.25}};
  const std::string json = viewJson(saved, {place, 0.25});
  EXPECT_EQ(settingsIn(json), saved);
  EXPECT_EQ(cameraIn(json).value().centre, place);
  EXPECT_EQ(cameraIn(R"({"x":-3.5,"y":1e11,"scale":2})").value().centre,
            (Place{{-4, 100'000'000'000}, {0.5, 0}}));
  EXPECT_EQ(viewJson(settingsIn(json), cameraIn(json).value()), json);

  for (
      const char* nonsense :
      {R"({"theme":3,"speed":-1,"density":"x","x":0,"y":0,"scale":0,"recent_files":[1],"minimap":null})",
       "[1]", "{"}) {
    EXPECT_FALSE(cameraIn(nonsense));
    EXPECT_EQ(viewJson(settingsIn(nonsense), {}), viewJson({}, {}));
  }
}

}  // namespace
}  // namespace lifescope
