#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lifescope {

/// A box for text of many lines, which wraps at its right edge. Dear ImGui's own box does not
/// before version 1.92, so this gives it a copy in which some spaces have become line ends. The two
/// have the same length, and so the cursor means the same in both.
class WrappingBox {
 public:
  using Fits = std::function<bool(std::string_view line)>;

  const std::string& text() const { return text_; }
  void setText(std::string text);
  /// Takes the full width. Returns whether the text has changed.
  bool draw(const char* id, float height);

  /// The text as the box shows it.
  const std::string& shown() const { return shown_; }
  /// Makes the same change to the text that turned `shown()` into `edited`, and wraps it anew.
  void takeEdit(std::string_view edited, const Fits& fits);

 private:
  std::string text_;
  std::string shown_;
  float width_ = 0;  ///< That to which `shown_` is wrapped.
};

}  // namespace lifescope
