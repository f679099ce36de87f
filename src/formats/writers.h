// The writer of each format. `PatternWriter` picks among them.
#pragma once

#include "core/pattern.h"
#include "formats/byte_sink.h"

namespace lifescope {

struct WriteOptions {
  /// Leaves out the position, the generation and the grid suffix.
  bool bare = false;
  Progress progress;
};

void writeRle(ByteSink& sink, const Setting& setting, const CellSource& cells,
              const WriteOptions& options);
void writePlaintext(ByteSink& sink, const Setting& setting, const CellSource& cells,
                    const WriteOptions& options);
void writeMacrocell(ByteSink& sink, const Setting& setting, const CellSource& cells,
                    const WriteOptions& options);

/// The name, author and comments, one a line, each after its mark.
std::string descriptionLines(const Description& description, std::string_view nameMark,
                             std::string_view authorMark, std::string_view commentMark);

}  // namespace lifescope
