// Streams of bytes to write to. A failed write throws a `MachineError`.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lifescope {

class ByteSink {
 public:
  ByteSink() = default;
  ByteSink(const ByteSink&) = delete;
  ByteSink& operator=(const ByteSink&) = delete;
  virtual ~ByteSink() = default;

  virtual void write(std::string_view bytes) = 0;
  /// Ends the stream. Without this call, a `FileSink` leaves the old file as it was.
  virtual void commit() = 0;
};

class StringSink final : public ByteSink {
 public:
  /// Past `limit` bytes, `write` throws an `InputError`.
  explicit StringSink(std::size_t limit = std::string::npos) : limit_(limit) {}

  void write(std::string_view bytes) override;
  void commit() override {}
  std::string take() { return std::move(text_); }

 private:
  std::size_t limit_;
  std::string text_;
};

/// A file that appears whole or not at all: it is written beside its place, then renamed.
/// A device or a pipe is written directly.
class FileSink final : public ByteSink {
 public:
  explicit FileSink(const std::filesystem::path& path);
  ~FileSink() override;

  void write(std::string_view bytes) override;
  void commit() override;
  /// The file being written, for another program to fill.
  const std::filesystem::path& draftPath() const { return draft_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path name_;  ///< As the user gave it.
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* file_ = nullptr;
};

/// A `FileSink`, or standard output for "-". A file whose name ends in ".gz" is gzipped.
std::unique_ptr<ByteSink> openSink(const std::filesystem::path& path);

/// Compresses into `sink`, which must outlive it and is committed with it. `level` is 0 to 9.
std::unique_ptr<ByteSink> gzipSink(ByteSink& sink, int level);

}  // namespace lifescope
