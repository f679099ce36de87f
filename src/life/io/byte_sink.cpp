#include "life/io/byte_sink.h"

#include <zlib.h>

#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "life/core/cells/soup.h"
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/io/output_name.h"
#include "life/platform/platform.h"

namespace lifescope {
namespace fs = std::filesystem;
namespace {

class StandardOutputSink final : public ByteSink {
 public:
  void write(std::string_view bytes) override {
    if (!writeToStandardStream(stdout, bytes)) fail();
  }
  void commit() override {
    if (std::fflush(stdout) != 0) fail();
  }

 private:
  [[noreturn]] static void fail() {
    if (errno == EINTR || wasInterrupted()) throw Cancelled();
    throw MachineError("cannot write to standard output: {}",
                       std::generic_category().message(errno));
  }
};

class GzipSink final : public ByteSink {
 public:
  GzipSink(ByteSink& sink, int level) : sink_(&sink) {
    constexpr int kWithGzipHeader = 16;
    if (deflateInit2(&stream_, level, Z_DEFLATED, MAX_WBITS + kWithGzipHeader, 8,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  ~GzipSink() override { deflateEnd(&stream_); }

  void write(std::string_view bytes) override { compress(bytes, Z_NO_FLUSH); }
  void commit() override {
    compress({}, Z_FINISH);
    sink_->commit();
  }

 private:
  void compress(std::string_view bytes, int flush) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    for (bool more = true; more;) {
      stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
      stream_.avail_out = static_cast<uInt>(output_.size());
      more = deflate(&stream_, flush) != Z_STREAM_END && stream_.avail_out == 0;
      sink_->write({output_.data(), output_.size() - stream_.avail_out});
    }
  }

  ByteSink* sink_;
  std::vector<char> output_ = std::vector<char>(1 << 16);
  z_stream stream_{};
};

class PackedFileSink final : public ByteSink {
 public:
  explicit PackedFileSink(const fs::path& path) : file_(path) {}

  void write(std::string_view bytes) override { packer_.write(bytes); }
  void commit() override { packer_.commit(); }

 private:
  static constexpr int kQuickButGood = 3;

  FileSink file_;
  GzipSink packer_{file_, kQuickButGood};
};

}  // namespace

void StringSink::write(std::string_view bytes) {
  if (bytes.size() > limit_ - text_.size()) {
    throw InputError("the text would pass {}; export it to a file instead", bytesText(limit_));
  }
  text_ += bytes;
}

FileSink::FileSink(const fs::path& path) : name_(path), target_(path), draft_(path) {
  if (isSpecialFile(path)) {
    file_ = openStream(path, OpenMode::Overwrite);
    if (file_ == nullptr) fail();
    return;
  }
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status)) {
    if (!isWritable(path)) fail();  // Renaming would replace a read-only file.
    target_ = realPath(path);       // A link keeps pointing at the new contents.
  }
  draft_ = target_.parent_path() / fmt::format(".lifescope-{}.tmp", randomSeed());
  file_ = openStream(draft_, OpenMode::Create);
  if (file_ == nullptr) fail();
  if (fs::exists(status)) fs::permissions(draft_, status.permissions(), ignored);
}

FileSink::~FileSink() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  std::error_code ignored;
  if (draft_ != target_) fs::remove(draft_, ignored);
}

void FileSink::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw MachineError("cannot write {}: {}", printable(name_.string()), cause);
}

void FileSink::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void FileSink::commit() {
  const bool replaces = draft_ != target_;
  if (std::fflush(file_) != 0 || (replaces && !syncToDisk(file_))) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (replaces && !replaceFile(draft_, target_)) fail();
}

std::unique_ptr<ByteSink> openSink(const fs::path& path) {
  if (path == "-") return std::make_unique<StandardOutputSink>();
  if (outputNameOf(path).isPacked) return std::make_unique<PackedFileSink>(path);
  return std::make_unique<FileSink>(path);
}

std::unique_ptr<ByteSink> gzipSink(ByteSink& sink, int level) {
  return std::make_unique<GzipSink>(sink, level);
}

}  // namespace lifescope
