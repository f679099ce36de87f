#include "view/picture_writer.h"

#include <png.h>

#include <fstream>

#include "core/error.h"
#include "core/text.h"
#include "formats/byte_sink.h"
#include "platform/platform.h"

namespace lifescope {
namespace {

namespace fs = std::filesystem;

class PngWriter final : public PictureWriter {
 public:
  explicit PngWriter(const fs::path& path) : file_(path) {}

  void add(const Picture& picture) override {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(picture.size.width);
    image.height = static_cast<png_uint_32>(picture.size.height);
    image.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                  nullptr) == 0) {
      throw MachineError("cannot make the PNG: {}", static_cast<const char*>(image.message));
    }
    file_.write({bytes.data(), size});
  }

  void finish() override { file_.commit(); }

 private:
  FileSink file_;
};

class Mp4Writer final : public PictureWriter {
 public:
  Mp4Writer(const fs::path& path, Size size) : file_(path), log_(path.string() + ".log") {
    // H.264 in the form that players take needs even sides, and a stated colour space. "file:"
    // keeps any name from being read as an option or a protocol.
    ffmpeg_ = ChildProcess::start({"ffmpeg",
                                   "-loglevel",
                                   "error",
                                   "-y",
                                   "-f",
                                   "rawvideo",
                                   "-pixel_format",
                                   "rgba",
                                   "-video_size",
                                   sizeText(size),
                                   "-framerate",
                                   std::to_string(kFramesPerSecond),
                                   "-i",
                                   "pipe:0",
                                   "-vf",
                                   "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                                   "-colorspace",
                                   "bt709",
                                   "-color_primaries",
                                   "bt709",
                                   "-color_trc",
                                   "bt709",
                                   "-pix_fmt",
                                   "yuv420p",
                                   "-crf",
                                   "16",
                                   "-movflags",
                                   "+faststart",
                                   "-f",
                                   "mp4",
                                   "file:" + file_.draftPath().string()},
                                  log_.draftPath());
    if (!ffmpeg_) {
      throw MachineError(
          "MP4 needs the ffmpeg program, which is not installed (on Debian: sudo apt install "
          "ffmpeg). GIF and PNG work without it");
    }
  }

  void add(const Picture& picture) override {
    if (!ffmpeg_->write(
            {reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size()})) {
      fail(ffmpeg_->wait());
    }
  }

  void finish() override {
    if (const int status = ffmpeg_->wait(); status != 0) fail(status);
    file_.commit();
  }

 private:
  [[noreturn]] void fail(int status) const {
    if (wasInterrupted()) throw Cancelled();
    std::string reason;
    std::getline(std::ifstream(log_.draftPath()), reason);
    throw MachineError("ffmpeg failed with status {}: {}", status, printable(reason));
  }

  FileSink file_;
  FileSink log_;  ///< Never committed, so it goes when this does.
  std::unique_ptr<ChildProcess> ffmpeg_;
};

std::string pictureExtension(const fs::path& path) { return lowerCase(path.extension().string()); }

}  // namespace

bool PictureWriter::isFilm(const fs::path& path) { return pictureExtension(path) != ".png"; }

std::unique_ptr<PictureWriter> PictureWriter::open(const fs::path& path, Size size) {
  const std::string extension = pictureExtension(path);
  if (extension == ".png") return std::make_unique<PngWriter>(path);
  if (extension == ".gif") return openGif(path, size);
  if (extension == ".mp4") return std::make_unique<Mp4Writer>(path, size);
  throw InputError("{} must end in .png, .gif or .mp4", printable(path.string()));
}

}  // namespace lifescope
