#include "window/widgets/fallback_font.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "life/core/text.h"
#include "life/platform/platform.h"

namespace lifescope {
namespace {

std::string readSystemFont() {
  namespace fs = std::filesystem;
  constexpr std::array<std::string_view, 8> kBestFirst{"NotoSansCJK-Regular.ttc",
                                                       "msyh.ttc",
                                                       "Hiragino Sans GB.ttc",
                                                       "wqy-microhei.ttc",
                                                       "wqy-zenhei.ttc",
                                                       "DroidSansFallbackFull.ttf",
                                                       "YuGothR.ttc",
                                                       "msgothic.ttc"};
  fs::path best;
  const auto rankOf = [&](const fs::path& file) {
    return std::ranges::find(kBestFirst, file.filename().string());
  };
  for (const fs::path& folder : {homeFolder() / ".local/share/fonts", fs::path("/usr/share/fonts"),
                                 fs::path("/System/Library/Fonts"), fs::path("C:/Windows/Fonts")}) {
    std::error_code problem;
    for (fs::recursive_directory_iterator at(folder, problem); !problem && at != end(at);
         at.increment(problem)) {
      if (rankOf(at->path()) < rankOf(best)) best = at->path();
    }
  }
  std::ostringstream bytes;
  if (!best.empty()) bytes << std::ifstream(best, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

}  // namespace

void FallbackFont::require(std::string_view words) {
  constexpr char32_t kFirst = 0x2E80;
  constexpr std::size_t kMostCharacters = 3000;
  while (!words.empty() && characters_.size() < kMostCharacters) {
    const char32_t character = takeCharacter(words);
    if (character < kFirst || character > 0xFFEF) continue;
    if (!bytes_) bytes_ = readSystemFont();
    if (!bytes_->empty()) characters_.insert(static_cast<ImWchar>(character));
  }
}

void FallbackFont::mergeInto(ImFontAtlas& atlas, ImFontConfig config) {
  if (characters_.empty()) return;
  if (hasNewCharacters()) {
    ranges_.clear();
    for (const ImWchar character : characters_) ranges_.insert(ranges_.end(), 2, character);
    ranges_.push_back(0);
  }
  config.MergeMode = true;
  // These fonts have taller lines, and so smaller characters at the same height of line.
  config.SizePixels = std::round(config.SizePixels * 1.15F);
  atlas.AddFontFromMemoryTTF(bytes_->data(), static_cast<int>(bytes_->size()), config.SizePixels,
                             &config, ranges_.data());
}

}  // namespace lifescope
