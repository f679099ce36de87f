#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "life/core/task.h"
#include "life/io/byte_source.h"
#include "life/io/text_decoder.h"

namespace lifescope {

/// Splits a stream into lines of tidy text, after unpacking and decoding it. Unless a mark is set,
/// it holds only a few lines at once.
class LineReader {
 public:
  /// Reading stops after this much text in a row that adds no item, so an endless stream ends.
  static constexpr std::uint64_t kMaxIdleBytes = 64 << 20;
  /// A longer line comes in several parts. The widest row of plaintext fits in one.
  static constexpr std::size_t kLongestPart = 4 << 20;

  /// `item` is a string literal that names what the lines add, for the message at `kMaxIdleBytes`.
  explicit LineReader(std::unique_ptr<ByteSource> source, std::string_view item = "cell");

  /// The next line, trimmed, and without the ">" of a quoted mail. It is valid until the next call.
  std::optional<std::string_view> next();
  /// The number of the line that `next` gave last, from 1.
  std::uint64_t lineNumber() const { return place_.line; }
  /// How many spaces were trimmed from the start of the last line.
  std::size_t indent() const { return indent_; }
  /// Whether the last line goes on in the next part, and whether it began in the part before.
  bool lineGoesOn() const { return place_.goesOn; }
  bool lineWasBegun() const { return wasBegun_; }

  /// Whether a new stretch of the source has been read since the last call. A reader then awaits
  /// `progress`, which after every line would cost too much.
  bool hasMovedOn() { return std::exchange(hasMovedOn_, false); }
  Progress progress() const { return Progress("Reading", source_->shareRead()); }

  /// Keeps the text from here on, so that `rewind` can return to it.
  void mark() { mark_ = place_; }
  void rewind();
  void dropMark() { mark_.reset(); }
  /// Makes `next` give its last line once more.
  void putBack() { place_ = lineStart_; }
  /// Like `mark`, but at the start of the line that `next` gave last.
  void markLastLine() { mark_ = lineStart_; }

  /// Starts the count toward `kMaxIdleBytes` afresh. Call it when a line has added an item.
  void noteItem() { place_.idleBytes = 0; }

 private:
  struct Place {
    std::size_t offset = 0;
    std::uint64_t line = 0;
    std::uint64_t idleBytes = 0;
    bool goesOn = false;
  };

  void readBlock();

  std::unique_ptr<ByteSource> source_;
  std::string_view item_;
  TextDecoder decoder_;
  std::vector<char> block_;
  std::string text_;
  Place place_;
  Place lineStart_;
  std::optional<Place> mark_;
  std::size_t indent_ = 0;
  bool wasBegun_ = false;
  bool hasMovedOn_ = false;
  bool ended_ = false;
};

/// All the lines of a small file, tidied as `LineReader` does, each with its line end. It
/// stops as soon as it has more than `mostBytes`.
std::string readLines(std::unique_ptr<ByteSource> source,
                      std::size_t mostBytes = std::string::npos);

}  // namespace lifescope
