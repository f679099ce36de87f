// The controls of the window that a lesson can mention.
#pragma once

#include <array>

#include "app/sources/lessons.h"

namespace lifescope {

/// The tabs of the panel, in their order there.
inline constexpr std::array<const char*, 6> kTabNames{"World", "Patterns", "Edit",
                                                      "View",  "Study",    "File"};

struct LessonControl {
  std::string_view words;      ///< As the window writes them, and a lesson must.
  std::string_view tab = {};   ///< Empty if the control is always in view.
  std::string_view name = {};  ///< In the window's control map, if that is not `words`.
  std::string_view fold = {};  ///< The part of the tab that must be opened first.

  std::string_view mapName() const { return name.empty() ? words : name; }
};

std::span<const LessonControl> lessonControls();
/// The controls that the step's text and question name as whole words, in their order there.
std::vector<const LessonControl*> controlsMentionedIn(const LessonStep& step);

}  // namespace lifescope
