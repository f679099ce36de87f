// Runs the commands that the manual and the help show. tests/python and tests/web run their own
// examples.
#include <regex>

#include "app/sources/link.h"
#include "cli/subcommands.h"
#include "life/core/find.h"
#include "life/core/text.h"
#include "life/formats/script/viewer_script.h"
#include "support/helpers.h"
#include "support/shell.h"
#include "support/x_server.h"

namespace lifescope {
namespace {

struct ManualExample {
  std::string arguments;
  std::string output = {};  ///< What the page shows below the command, if anything.
};

/// The text of each fenced block of a page.
std::vector<std::string> blocksOfPage(const std::string& page) {
  const std::string text = readFile(sourcePath(page));
  std::vector<std::string> blocks;
  for (std::size_t at = text.find("```"); at != std::string::npos; at = text.find("```", at + 3)) {
    const std::size_t start = text.find('\n', at) + 1;
    at = text.find("```", start);
    blocks.push_back(text.substr(start, at - start));
  }
  return blocks;
}

/// The commands that start a line of a block or stand between backticks. One with a word in
/// capitals, such as FILE, is a form and no example.
std::vector<ManualExample> examplesOfPage(const std::string& page) {
  std::vector<ManualExample> examples;
  const auto addAll = [&](const std::string& text, const std::regex& form) {
    static const std::regex kPlaceholder(R"( (N|[A-Z]{4,})\b)");
    for (std::sregex_iterator match(text.begin(), text.end(), form), end; match != end; ++match) {
      if (std::regex_search(match->str(1), kPlaceholder)) continue;
      examples.push_back({match->str(1), match->str(2)});
    }
  };
  for (const std::string& block : blocksOfPage(page)) {
    const std::string lines = std::regex_replace('\n' + block, std::regex(R"(\\\n)"), "");
    addAll(lines, std::regex(R"(\n(?:scripts/run|(?:build/)?lifescope)( [^#\n]*))"));
    addAll(lines, std::regex(R"(\n\$ lifescope( .*)\n([^$]*))"));
  }
  addAll(readFile(sourcePath(page)), std::regex("`lifescope( [^`]*)`"));
  return examples;
}

/// Runs each example in turn, in a folder with the files that the examples name.
void runExamples(const std::vector<ManualExample>& examples) {
  const ScratchFolder folder;
  writeFile(folder / "oscillators.json", blocksOfPage("docs/lessons.md").at(0));
  runShell("for day in monday tuesday; do lifescope search --soups 9 -o $day.txt; done", folder);
  std::optional<XServer> server;
  for (const auto& [arguments, output] : examples) {
    const std::vector<std::string_view> words = split(arguments);
    const Subcommand* named =
        words.empty() ? nullptr : findIn(subcommands(), words[0], &Subcommand::name);
    const std::string_view name = named != nullptr ? named->name : "";
    if (name == "bench") continue;  // It takes long at any size, and has tests of its own.

    // A later flag overrides an earlier one, which makes the long examples short.
    std::string command = "lifescope" + arguments;
    if (std::regex_search(arguments, std::regex(R"(--size \d{4})"))) command += " --size 200";
    if (arguments.find("--trials") != std::string::npos) command += " --trials 5";
    if (arguments.find("--frames") != std::string::npos) command += " --frames 3";
    if (name == "search") command += " --soups 100";
    if (name.empty()) {
      if (!server) server.emplace(Size{1280, 860});
      command = fmt::format("DISPLAY={} {} --quit-after 0", server->name(), command);
    }
    const Outcome outcome = runShell(command, folder);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
    EXPECT_THAT(outcome.out, ::testing::StartsWith(output)) << command;
  }
}

TEST(Manual, ALongRunTriesEachCommandOfThePages) {
  std::vector<ManualExample> examples = examplesOfPage("README.md");
  for (const auto& page : std::filesystem::directory_iterator(sourcePath("docs"))) {
    if (page.path().extension() != ".md") continue;
    std::ranges::move(examplesOfPage("docs/" + page.path().filename().string()),
                      std::back_inserter(examples));
  }
  EXPECT_GT(examples.size(), 30U);
  EXPECT_TRUE(std::ranges::any_of(examples, [](const auto& one) { return !one.output.empty(); }));
  runExamples(examples);
}

TEST(Manual, ALongRunTriesEachCommandOfTheHelp) {
  std::vector<Subcommand> all(subcommands().begin(), subcommands().end());
  all.push_back(windowCommand());
  std::vector<ManualExample> examples;
  for (const Subcommand& subcommand : all) {
    for (std::string_view line : split(subcommand.examples, "\n")) {
      line.remove_prefix(std::string_view("  lifescope").size());
      examples.push_back({std::string(line.substr(0, line.find("  ")))});
    }
  }
  runExamples(examples);
}

TEST(Manual, TheLessonsMistakeIsNamedAsShown) {
  const std::vector<std::string> blocks = blocksOfPage("docs/lessons.md");
  const ScratchFolder folder;
  writeFile(folder / "oscillators.json",
            std::regex_replace(blocks.at(0), std::regex("\"toad\""), "\"tod\""));
  EXPECT_EQ(runShell("lifescope oscillators.json", folder).err, "lifescope: " + blocks.at(1));
}

TEST(Manual, TheScriptOfTheNotesIsObeyed) {
  const Snapshot start = startOf(blocksOfPage("docs/notes.md").at(0));
  const ViewerScript script = ViewerScript::of(start.metadata.description);
  EXPECT_THAT(script.problems, ::testing::IsEmpty());
  EXPECT_TRUE(script.autoStart && !script.labels.empty());
}

TEST(Manual, EachLinkOpens) {
  const std::string links = blocksOfPage("docs/browser.md").at(0);
  for (const std::string_view line : split(links, "\n")) {
    if (line.find("…") != std::string_view::npos) continue;
    const Link link = Link::parse(line.substr(1));
    EXPECT_FALSE(startOf(link.pattern, link.rule).cells->bounds().empty()) << line;
  }
}

}  // namespace
}  // namespace lifescope
