// Life 1.05, which has blocks of dots and stars, and Life 1.06, which has one cell a line.
#include "core/error.h"
#include "core/text.h"
#include "formats/readers.h"

namespace lifescope {
namespace {

/// Reads a "#" line that both versions share.
void readLifeNote(PatternBuilder& builder, std::string_view line) {
  if (startsWithNoCase(line, "#Life")) return;
  const char kind = line.size() > 1 ? line[1] : 'D';
  const std::string_view rest = line.substr(std::min<std::size_t>(2, line.size()));
  if (toLower(kind) == 'r') {
    builder.setRule(rest);
  } else if (kind == 'N') {
    builder.setName(rest);  // Alone it means the normal rule, which is the default.
  } else {
    builder.addComment(rest);
  }
}

/// Calls `readCells(line)` for each line from the first of the pattern on.
template <typename IsCells, typename ReadCells>
Pattern readLifeLines(PatternBuilder& builder, IsCells isCells, ReadCells readCells) {
  bool begun = false;
  bool fenced = false;
  while (const auto next = builder.lines().next()) {
    const std::string_view line = withoutFences(*next);
    fenced = fenced || (begun && isFence(*next));
    if (builder.lines().lineWasBegun()) continue;
    if (line.starts_with('#') && !line.starts_with("#P")) {
      readLifeNote(builder, line);
    } else if (!fenced && (begun || isCells(line))) {
      begun = true;
      readCells(line);
    } else if (!line.empty()) {
      builder.addComment(line);
    }
  }
  builder.pattern().positioned = true;
  return builder.finish();
}

}  // namespace

Pattern readLife105(PatternBuilder& builder) {
  Point at;
  bool inBlock = false;
  return readLifeLines(
      builder, [](std::string_view line) { return line.starts_with("#P") || isPictureRow(line); },
      [&](std::string_view line) {
        if (line.starts_with("#P")) {
          const auto corner = line.size() == 2 ? Point{} : parsePoint(line.substr(2));
          if (!corner) throw InputError("expected #P x y, not \"{}\"", excerpt(line));
          at = *corner;
          inBlock = false;
        } else if (inBlock || !line.empty()) {
          addPictureRow(builder, at, line);
          ++at.y;
          inBlock = true;
        }
      });
}

Pattern readLife106(PatternBuilder& builder) {
  return readLifeLines(
      builder, [](std::string_view line) { return parsePoint(line).has_value(); },
      [&](std::string_view line) {
        if (line.empty()) return;
        const auto cell = parsePoint(line);
        if (!cell) throw InputError("expected a cell as \"x y\", not \"{}\"", excerpt(line));
        if (builder.pattern().cells.get(*cell) == 0) builder.addRun(*cell, 1, 1);
      });
}

}  // namespace lifescope
