#include "life/picture/picture_writer.h"

#include <png.h>

#include "life/core/error.h"
#include "life/core/text.h"

namespace lifescope {
namespace {

namespace fs = std::filesystem;

class PngWriter final : public PictureWriter {
 public:
  explicit PngWriter(const fs::path& path) : file_(path) {}

  void add(const Picture& picture) override { file_.write(pngBytes(picture)); }

  void finish() override { file_.commit(); }

 private:
  FileSink file_;
};

std::string pictureExtension(const fs::path& path) { return lowerCase(path.extension().string()); }

}  // namespace

std::string pngBytes(const Picture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(picture.size.width);
  image.height = static_cast<png_uint_32>(picture.size.height);
  image.format = PNG_FORMAT_RGBA;
  // The worst case is as large as the picture. A try that runs out of room gives the size needed.
  constexpr png_alloc_size_t kFirstTry = 64 << 20;
  png_alloc_size_t size = std::min<png_alloc_size_t>(PNG_IMAGE_PNG_SIZE_MAX(image), kFirstTry);
  std::string bytes(size, '\0');
  while (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                   nullptr) == 0) {
    if (size <= bytes.size()) {
      throw MachineError("cannot make the PNG: {}", static_cast<const char*>(image.message));
    }
    bytes.resize(size);
  }
  bytes.resize(size);
  return bytes;
}

bool PictureWriter::isFilm(const fs::path& path) { return pictureExtension(path) != ".png"; }

std::unique_ptr<PictureWriter> PictureWriter::open(const fs::path& path, Size size,
                                                   int framesPerSecond) {
  const std::string extension = pictureExtension(path);
  if (extension == ".png") return std::make_unique<PngWriter>(path);
  if (extension == ".gif") return openGif(openSink(path), size, framesPerSecond);
  if (extension == ".mp4") return openMp4(path, size, framesPerSecond);
  throw InputError("{} must end in .png, .gif or .mp4", printable(path.string()));
}

}  // namespace lifescope
