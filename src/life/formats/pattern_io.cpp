#include "life/formats/pattern_io.h"

#include <fmt/ranges.h>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/apgcode.h"
#include "life/formats/catagolue_soup.h"
#include "life/formats/lexicon.h"
#include "life/formats/library.h"
#include "life/formats/readers/pattern_builder.h"
#include "life/io/archive.h"
#include "life/io/output_name.h"

namespace lifescope {
namespace {

/// X11 sends the clipboard in one request, and a request holds just under 16 MiB.
constexpr std::size_t kLongestText = 15 << 20;

std::optional<std::string> libraryText(std::string_view name) {
  const LibraryEntry* entry = findInLibrary(name);
  return entry != nullptr ? std::optional(std::string(entry->rle)) : std::nullopt;
}

std::optional<std::string> apgcodeText(std::string_view name) {
  return looksLikeApgcode(name) ? std::optional(std::string(name)) : std::nullopt;
}

std::optional<std::string> lexiconText(std::string_view name) {
  // A few entries, such as "c/5 spaceship", have a slash. A path to a missing file must not match.
  const LexiconEntry* entry = findInLexicon(name);
  if (entry == nullptr || (holdsAnyOf(name, "/\\") && !holds(entry->name, '/'))) {
    return std::nullopt;
  }
  return entry->patternText();
}

/// The kinds of names that stand for a pattern. Each gives its text, or nothing for another kind.
constexpr std::array kNamedPatterns{soupText, libraryText, apgcodeText, lexiconText};

/// Tells the format of the text, after taking any rules that stand before the pattern.
const Format& findFormat(PatternBuilder& builder) {
  PatternLines& lines = builder.lines();
  lines.mark();
  std::optional<std::string_view> line = lines.raw().next();
  while (line && line->empty()) line = lines.raw().next();
  lines.rewind();
  if (!line) throw InputError("it is empty");
  bool hasRule = false;
  for (;; hasRule = true) {
    if (const Format* format = detectFormat(lines)) return *format;
    if (!builder.takeRuleBeforePattern()) break;
  }
  lines.blame(0);
  if (hasRule) throw InputError("no pattern found: this is a rule file");
  std::vector<std::string_view> names;
  for (const Format* format : formats()) {
    if (std::ranges::count(names, format->name) == 0) names.push_back(format->name);
  }
  throw InputError("no pattern found: the text is none of {}", fmt::join(names, ", "));
}

/// The one pattern file in an archive, or in a folder of it.
std::filesystem::path onlyPatternIn(const ArchivePath& folder, std::vector<std::string> names) {
  const std::string start = folder.name.empty() ? "" : folder.name + '/';
  std::erase_if(names, [&](const std::string& name) {
    return !name.starts_with(start) || !isPatternFileName(name);
  });
  if (names.size() == 1) return folder.archive / names[0];
  const std::string archive = printable(folder.archive.string());
  if (names.empty()) {
    throw InputError("the archive {} has no pattern file{}{}", archive,
                     start.empty() ? "" : " called ", printable(folder.name));
  }
  const std::size_t count = names.size();
  names.resize(std::min<std::size_t>(count, 5));
  throw InputError("the archive has {} patterns, so name one, as in {}/{}; it has {}{}", count,
                   archive, names[0], fmt::join(names, ", "), count > names.size() ? ", ..." : "");
}

const Format& formatToWrite(const OutputName& name) {
  const Format* format = formatOfExtension(name.extension);
  if (format == nullptr && !name.promisesFormat) format = formatOfExtension(".rle");
  if (format != nullptr && format->write != nullptr) return *format;
  std::vector<std::string_view> written;
  for (const Format* other : formats()) {
    if (other->write != nullptr) written.push_back(other->extensions);
  }
  throw InputError("a pattern cannot be written as {}; use one of {}, with .gz to pack it",
                   printable(name.extension), fmt::join(written, ", "));
}

}  // namespace

Task<Pattern> readPattern(std::unique_ptr<ByteSource> source, std::string name,
                          ReadOptions options) {
  std::optional<PatternLines> lines;
  try {
    lines.emplace(std::move(source));
    PatternBuilder builder(*lines, options);
    Pattern pattern = co_await findFormat(builder).read(builder);
    for (std::string& warning : pattern.warnings) {
      warning = fmt::format("{}: {}", printable(name), warning);
    }
    co_return pattern;
  } catch (const InputError& error) {
    const std::uint64_t line = lines ? lines->lineNumber() : 0;
    throw error.at("{}{}", printable(name), line > 0 ? fmt::format(", line {}", line) : "");
  }
}

Task<Pattern> readPatternText(std::string text, std::string name, ReadOptions options) {
  co_return co_await readPattern(openMemory(text), std::move(name), options);
}

Task<Pattern> readPatternFile(std::filesystem::path path, ReadOptions options) {
  const std::optional<ArchivePath> inside = splitAtArchive(path);
  if (inside) {
    std::vector<std::string> names = filesInArchive(inside->archive);
    if (!std::ranges::binary_search(names, printable(inside->name))) {
      path = onlyPatternIn(*inside, std::move(names));
    }
  }
  options.patternFile = path;
  Pattern pattern = co_await readPattern(openFile(path), path.string(), options);
  std::error_code unknown;
  pattern.canBeReadAgain = inside || std::filesystem::is_regular_file(path, unknown);
  co_return pattern;
}

Task<Pattern> findPattern(std::string name, ReadOptions options) {
  if (name == "-") co_return co_await readPattern(openStandardInput(), "standard input", options);
  std::error_code unknown;
  const auto status = std::filesystem::status(name, unknown);
  const bool isFile = (exists(status) && !is_directory(status)) || splitAtArchive(name);
  for (const auto textOf : kNamedPatterns) {
    const std::optional<std::string> text = isFile ? std::nullopt : textOf(name);
    if (!text) continue;
    Pattern pattern = co_await readPatternText(*text, excerpt(name), options);
    pattern.canBeReadAgain = true;
    co_return pattern;
  }
  // For a path that leads to no file, this fails with the system's reason.
  if (exists(status) || holdsAnyOf(name, "./\\")) co_return co_await readPatternFile(name, options);
  throw InputError(Cause::UnknownPattern, "\"{}\" is no file, apgcode or library pattern",
                   excerpt(name));
}

PatternWriter::PatternWriter(const std::filesystem::path& path, const Rule& rule)
    : format_(&formatToWrite(outputNameOf(path))) {
  if (format_->checkRule != nullptr) format_->checkRule(rule);
  file_ = openSink(path);
}

Task<std::vector<std::string>> PatternWriter::write(const Metadata& metadata,
                                                    const CellSource& cells, Detail detail) {
  co_await format_->write(*file_, metadata, cells, detail);
  file_->commit();
  if (format_->warningsFor == nullptr) co_return std::vector<std::string>();
  co_return format_->warningsFor(metadata, detail);
}

Task<std::string> rleText(const Metadata& metadata, const CellSource& cells, Detail detail) {
  StringSink sink(kLongestText);
  co_await writeRle(sink, metadata, cells, detail);
  co_return sink.take();
}

Task<std::string> macrocellText(const Metadata& metadata, const CellSource& cells) {
  StringSink sink(kLongestText);
  co_await writeMacrocell(sink, metadata, cells, Detail::Whole);
  co_return sink.take();
}

}  // namespace lifescope
