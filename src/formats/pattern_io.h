// Patterns from and to files and text, in whichever format. docs/formats.md has the details.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/pattern_builder.h"
#include "formats/writers.h"

namespace lifescope {

/// Throws an `InputError` that gives `name`, the line and the cause.
Pattern readPattern(std::unique_ptr<ByteSource> source, std::string_view name,
                    const ReadOptions& options = {});
Pattern readPatternText(std::string_view text, std::string_view name,
                        const ReadOptions& options = {});
Pattern readPatternFile(const std::filesystem::path& path, const ReadOptions& options = {});

/// A PATTERN of the command line: a file, "-", a name in the library or an apgcode.
Pattern findPattern(const std::string& argument, const ReadOptions& options = {});

/// Writes a pattern to one file, in the format that its extension names; RLE if it names none.
/// It is made before the work, so that a wrong name or folder shows at once.
class PatternWriter {
 public:
  /// "-" is standard output.
  PatternWriter(const std::filesystem::path& path, const Rule& rule);

  /// Gives warnings about what the format left out. Call it once.
  std::vector<std::string> write(const Setting& setting, const CellSource& cells,
                                 const WriteOptions& options = {});

 private:
  decltype(&writeRle) writer_ = writeRle;
  std::unique_ptr<ByteSink> file_;
  std::unique_ptr<ByteSink> packer_;
};

/// RLE for the clipboard. Throws an `InputError` if it would be too long to paste anywhere.
std::string rleText(const Setting& setting, const CellSource& cells,
                    const WriteOptions& options = {});

}  // namespace lifescope
