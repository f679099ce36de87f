#include "life/io/output_name.h"

#include <algorithm>

#include "life/core/text.h"

namespace lifescope {
namespace {

constexpr std::string_view kWellKnownExtensions =
    ".rle .rle3 .mc .cells .lif .life .l .mcl .rule .table .tree .haul .lifescope "
    ".txt .csv .tsv .json .jsonl .ndjson .yaml .yml .toml .xml .html .htm .md .tex "
    ".pdf .doc .docx .odt .xls .xlsx .ods .py .ipynb .js .lua "
    ".npy .npz .pkl .mat .h5 .hdf5 .nc .parquet .arrow .feather .db .sqlite "
    ".png .apng .gif .jpg .jpeg .bmp .tif .tiff .webp .avif .svg .eps .pbm .pgm .ppm "
    ".mp4 .webm .mkv .mov .avi .zip .tar .tgz .bz2 .xz .zst .lz4 .7z .rar";

}  // namespace

OutputName outputNameOf(const std::filesystem::path& path) {
  const bool isPacked = lowerCase(path.extension().string()) == ".gz";
  const std::string extension = lowerCase((isPacked ? path.stem() : path).extension().string());
  return {extension, std::ranges::count(split(kWellKnownExtensions), extension) > 0, isPacked};
}

}  // namespace lifescope
