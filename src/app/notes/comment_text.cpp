#include "app/notes/comment_text.h"

#include <algorithm>

#include "life/core/text.h"
#include "life/formats/script/viewer_script.h"

namespace lifescope {
namespace {

/// Whether the line is an address, an item of a list or a row of a table.
bool standsAlone(std::string_view line) {
  const std::string_view first = line.substr(0, line.find(' '));
  const bool isBullet = first == "-" || first == "*" || first == "•";
  const bool isNumbered = first.size() <= 3 && (first.ends_with(')') || first.ends_with('.')) &&
                          std::ranges::any_of(first, isDigit);
  return isBullet || isNumbered || first.starts_with("http") ||
         line.find("   ") != std::string_view::npos;
}

/// Whether `line` ends only because the first word of `next` did not fit on it.
bool wasBrokenAtMargin(std::string_view line, std::string_view next) {
  constexpr std::size_t kNarrowestMargin = 40;
  constexpr std::size_t kUsualMargin = 60;
  constexpr std::size_t kWidestMargin = 110;
  if (next.empty() || line.size() > kWidestMargin || standsAlone(next) ||
      line.starts_with("http") || line.find("   ") != std::string_view::npos) {
    return false;
  }
  const bool isInSentence = next[0] >= 'a' && next[0] <= 'z';
  const std::size_t withNextWord = line.size() + std::min(next.find(' '), next.size());
  return line.size() >= kNarrowestMargin / 2 &&
         withNextWord >= (isInSentence ? kNarrowestMargin : kUsualMargin);
}

}  // namespace

std::string commentsToRead(const Description& description) {
  constexpr std::size_t kMostLines = 300;
  constexpr std::size_t kLongestLine = 2000;
  const std::vector<std::string> lines = commentsWithoutScript(description);
  const std::string name = lowerCase(description.name);
  std::string text;
  std::string_view line;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
    const std::string_view next = trim(lines[i]).substr(0, kLongestLine);
    if (i == 0 && (lowerCase(next) == name || lowerCase(next) == name + ".rle")) continue;
    text += wasBrokenAtMargin(line, next) ? ' ' : '\n';
    text += next;
    line = next;
  }
  return std::string(trim(text));
}

}  // namespace lifescope
