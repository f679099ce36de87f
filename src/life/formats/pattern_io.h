// Reads and writes patterns, in whichever format. docs/formats.md has the details. To open a
// pattern as a world, use life/world/opening.h.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "life/formats/writers/writers.h"
#include "life/io/byte_source.h"

namespace lifescope {

/// Reads a pattern from a stream. Like all readers here, it throws an `InputError` that gives the
/// name, the line and the cause.
Task<Pattern> readPattern(std::unique_ptr<ByteSource> source, std::string name,
                          ReadOptions options = ReadOptions());
Task<Pattern> readPatternText(std::string text, std::string name,
                              ReadOptions options = ReadOptions());
/// `path` may also be ARCHIVE.zip/NAME, or an archive that holds just one pattern.
Task<Pattern> readPatternFile(std::filesystem::path path, ReadOptions options = ReadOptions());

/// Reads the pattern that a user's word stands for: a file, "-" for standard input, an apgcode, or
/// a name in the library or the Life Lexicon.
Task<Pattern> findPattern(std::string name, ReadOptions options);

/// Writes a pattern to one file, in the format that its extension names, or in RLE if the name has
/// no extension. Make it before a long run, so that a wrong name or folder shows at once.
class PatternWriter {
 public:
  /// "-" is standard output. Throws an `InputError` if the extension names no format that is
  /// written, or one that cannot hold `rule`.
  PatternWriter(const std::filesystem::path& path, const Rule& rule);

  /// Gives warnings about what the format left out. Call it once.
  Task<std::vector<std::string>> write(const Metadata& metadata, const CellSource& cells,
                                       Detail detail = Detail::Whole);

 private:
  const Format* format_;
  std::unique_ptr<ByteSink> file_;
};

/// A pattern as text for the clipboard. Each throws an `InputError` if it is too long to paste.
Task<std::string> rleText(const Metadata& metadata, const CellSource& cells,
                          Detail detail = Detail::Whole);
Task<std::string> macrocellText(const Metadata& metadata, const CellSource& cells);

}  // namespace lifescope
