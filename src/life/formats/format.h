// The table of pattern formats. A new format is a file that defines a `Format`, and its row in
// format.cpp.
#pragma once

#include <filesystem>
#include <span>

#include "life/formats/pattern.h"
#include "life/io/byte_sink.h"

namespace lifescope {

class PatternBuilder;
class PatternLines;
struct Evidence;

/// How much an export says. A bare one leaves out the position, the generation and the grid.
enum class Detail { Whole, Bare };

struct Format {
  std::string_view name;
  /// The usual extensions of its files, with spaces between them.
  std::string_view extensions = {};
  /// An extension that selects the format for writing, but is too common to mark a pattern file.
  std::string_view looseExtension = {};

  /// Whether one line, such as a header, proves that a text is in this format. May be null.
  bool (*isProvedBy)(std::string_view line) = nullptr;
  /// Whether a text that has no such line looks like this format. May be null.
  bool (*isSuggestedBy)(const Evidence& evidence) = nullptr;

  Task<Pattern> (*read)(PatternBuilder& builder) = nullptr;
  /// Null if the format is only read.
  Task<> (*write)(ByteSink& sink, const Metadata& metadata, const CellSource& cells,
                  Detail detail) = nullptr;
  /// Throws an `InputError` if the format cannot be written for `rule`. May be null.
  void (*checkRule)(const Rule& rule) = nullptr;
  /// Warnings about what a written file leaves out, or why Golly cannot open it. May be null.
  std::vector<std::string> (*warningsFor)(const Metadata& metadata, Detail detail) = nullptr;
};

/// Every format, in the order in which they are asked to recognise a text.
std::span<const Format* const> formats();

/// The format of the text in `lines`, told from its content, or null. It leaves `lines` where they
/// were. Throws an `InputError` for binary data.
const Format* detectFormat(PatternLines& lines);

/// The format that an extension such as ".rle" names, or null. It must be in lower case.
const Format* formatOfExtension(std::string_view extension);

/// Whether the name has a pattern format's usual extension, with or without ".gz" after it.
bool isPatternFileName(const std::filesystem::path& path);

}  // namespace lifescope
