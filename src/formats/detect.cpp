#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "formats/apgcode.h"
#include "formats/readers.h"

namespace lifescope {
namespace {

/// With no header in this much text other than comments, the cells alone decide.
constexpr std::size_t kEnoughEvidence = 1 << 20;

std::optional<Format> formatNamedBy(std::string_view line) {
  if (startsWithNoCase(line, "[M2]")) return Format::Macrocell;
  if (startsWithNoCase(line, "#MCell")) return Format::MCell;
  if (line.empty() || line[0] == '#' || line[0] == '!') return std::nullopt;
  if (findRleHeader(line) != std::string_view::npos) return Format::Rle;
  return std::nullopt;
}

/// Counts of the kinds of line seen in text that has no header.
struct Evidence {
  std::size_t rleLines = 0;
  std::size_t pictureRows = 0;
  std::size_t points = 0;
  std::size_t apgcodes = 0;
  std::size_t otherLines = 0;
  bool lifeHeader = false;  ///< "#Life 1.0x". Files that say one version often are the other.
  bool blocks = false;      ///< "#P".
  bool mcellCells = false;
  bool bangComments = false;
  std::size_t bytes = 0;

  void add(std::string_view line) {
    if (line[0] == '#') {
      lifeHeader = lifeHeader || startsWithNoCase(line, "#Life");
      blocks = blocks || line.starts_with("#P");
      mcellCells = mcellCells || line.starts_with("#L ");
      return;
    }
    if (line[0] == '!') {
      bangComments = bangComments || startsWithNoCase(withoutSpaces(line.substr(0, 9)), "!name:");
      return;
    }
    bytes += line.size();
    if (isPictureRow(line)) {
      ++pictureRows;
    } else if (looksLikeApgcode(line)) {
      ++apgcodes;
    } else if (parsePoint(line)) {
      ++points;
    } else {
      ++(looksLikeRleCells(line) ? rleLines : otherLines);
    }
  }

  std::optional<Format> verdict() const {
    // Prose may stand around cells, but a stray row of dots in prose is not a pattern.
    const auto outweighsProse = [&](std::size_t lines) {
      return lines > 0 && (otherLines == 0 || lines > 1) && otherLines <= 2 * lines;
    };
    if (rleLines > 0 && !(pictureRows > rleLines && (lifeHeader || bangComments)))
      return Format::Rle;
    if (points > pictureRows && (lifeHeader || otherLines < points)) return Format::Life106;
    if (lifeHeader || (blocks && pictureRows > 0)) return Format::Life105;
    if (apgcodes > 0 && pictureRows == 0) return Format::Apgcode;
    if (bangComments || outweighsProse(pictureRows)) return Format::Plaintext;
    if (mcellCells && bytes == 0) return Format::MCell;
    return std::nullopt;
  }
};

}  // namespace

Format detectFormat(LineReader& lines) {
  lines.mark();
  Evidence evidence;
  std::optional<Format> format;
  bool blank = true;
  while (!format && evidence.bytes < kEnoughEvidence) {
    const auto next = lines.next();
    if (!next) break;
    const std::string_view line = withoutFences(*next);
    if (line.empty() || lines.lineWasBegun()) continue;
    blank = false;
    if (line.find('\0') != std::string_view::npos && line[0] != '#' && line[0] != '!') {
      lines.rewind();
      throw InputError("this is binary data, not a pattern{}",
                       line.starts_with("PK") ? "; unpack the zip archive first" : "");
    }
    format = formatNamedBy(line);
    evidence.add(line);
  }
  lines.rewind();
  if (blank) throw InputError("it is empty");
  if (!format) format = evidence.verdict();
  if (!format) {
    throw InputError(
        "no pattern found: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an "
        "apgcode");
  }
  return *format;
}

}  // namespace lifescope
