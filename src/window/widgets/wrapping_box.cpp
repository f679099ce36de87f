#include "window/widgets/wrapping_box.h"

#include <algorithm>

#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

std::string wrappedAtSpaces(std::string text, const WrappingBox::Fits& fits) {
  constexpr std::size_t kNone = std::string::npos;
  // A line of more bytes fits in no box, and is not measured.
  constexpr std::size_t kLongestLine = 1000;
  const auto fitsBetween = [&](std::size_t from, std::size_t to) {
    return to - from <= kLongestLine && fits(std::string_view(text).substr(from, to - from));
  };
  std::size_t start = 0;
  std::size_t lastSpace = kNone;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool endsLine = at == text.size() || text[at] == '\n';
    if (!endsLine && text[at] != ' ') continue;
    if (lastSpace != kNone && !fitsBetween(start, at)) {
      text[lastSpace] = '\n';
      start = lastSpace + 1;
    }
    lastSpace = endsLine ? kNone : at;
    if (endsLine) start = at + 1;
  }
  return text;
}

}  // namespace

void WrappingBox::setText(std::string text) {
  shown_ = text_ = std::move(text);
  width_ = 0;
}

void WrappingBox::takeEdit(std::string_view edited, const Fits& fits) {
  const std::size_t shorter = std::min(shown_.size(), edited.size());
  std::size_t head = 0;
  while (head < shorter && shown_[head] == edited[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter &&
         shown_[shown_.size() - 1 - tail] == edited[edited.size() - 1 - tail]) {
    ++tail;
  }
  text_.replace(head, shown_.size() - head - tail,
                edited.substr(head, edited.size() - head - tail));
  shown_ = wrappedAtSpaces(text_, fits);
}

bool WrappingBox::draw(const char* id, float height) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width =
      ImGui::GetContentRegionAvail().x - 2 * style.FramePadding.x - style.ScrollbarSize - em(0.5F);
  const Fits fits = [width](std::string_view line) {
    return ImGui::CalcTextSize(line.data(), line.data() + line.size()).x <= width;
  };
  std::function<void(ImGuiInputTextCallbackData&)> onEdit = [&](ImGuiInputTextCallbackData& data) {
    takeEdit({data.Buf, static_cast<std::size_t>(data.BufTextLen)}, fits);
    std::ranges::copy(shown_, data.Buf);
    data.BufDirty = true;
  };
  std::string buffer = shown_;
  const bool changed = ImGui::InputTextMultiline(
      id, &buffer, {-FLT_MIN, height}, ImGuiInputTextFlags_CallbackEdit,
      [](ImGuiInputTextCallbackData* data) {
        (*static_cast<decltype(onEdit)*>(data->UserData))(*data);
        return 0;
      },
      &onEdit);
  nameControl(id);
  // While the box has the keyboard, ImGui holds the text, and takes changes only in the callback.
  if (buffer != shown_ || (!ImGui::IsItemActive() && std::exchange(width_, width) != width)) {
    takeEdit(buffer, fits);
  }
  Gui::requireGlyphs(std::string_view(text_).substr(0, 4000));
  return changed;
}

}  // namespace lifescope
