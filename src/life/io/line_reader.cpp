#include "life/io/line_reader.h"

#include "life/core/error.h"
#include "life/core/text.h"

namespace lifescope {

LineReader::LineReader(std::unique_ptr<ByteSource> source, std::string_view item)
    : source_(unpacked(std::move(source))), item_(item), block_(1 << 18) {}

void LineReader::readBlock() {
  if (!mark_) {
    text_.erase(0, place_.offset);
    place_.offset = 0;
  }
  const std::size_t count = source_->read(block_);
  ended_ = count < block_.size();
  decoder_.decode({block_.data(), count}, ended_, text_);
  hasMovedOn_ = true;
}

std::optional<std::string_view> LineReader::next() {
  if (place_.idleBytes > kMaxIdleBytes) {
    throw InputError("more than {} of text adds no {}", bytesText(kMaxIdleBytes), item_);
  }
  const auto ahead = [&] { return std::string_view(text_).substr(place_.offset, kLongestPart); };
  std::size_t end = ahead().find('\n');
  while (end == std::string_view::npos && !ended_ && ahead().size() < kLongestPart) {
    const std::size_t searched = ahead().size();
    readBlock();
    end = ahead().find('\n', searched);
  }
  if (ahead().empty()) return std::nullopt;

  std::string_view line = ahead().substr(0, end);
  lineStart_ = place_;
  wasBegun_ = place_.goesOn;
  if (!wasBegun_) ++place_.line;
  place_.goesOn = line.size() == kLongestPart;
  const std::size_t used = line.size() + (end == std::string_view::npos ? 0 : 1);
  place_.offset += used;
  place_.idleBytes += used;

  indent_ = line.find_first_not_of(" \t");
  line = trim(line);
  while (line.starts_with('>')) line = trim(line.substr(1));
  return line;
}

void LineReader::rewind() {
  place_ = mark_.value();
  mark_.reset();
}

std::string readLines(std::unique_ptr<ByteSource> source, std::size_t mostBytes) {
  LineReader lines(std::move(source));
  std::string text;
  while (const auto line = lines.next()) {
    text.append(*line) += lines.lineGoesOn() ? "" : "\n";
    if (text.size() > mostBytes) break;
  }
  return text;
}

}  // namespace lifescope
