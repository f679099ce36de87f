// The axes of a chart, in the panel or in a picture to save.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "app/study/time_scale.h"
#include "life/picture/picture.h"
#include "window/widgets/imgui_compat.h"

namespace lifescope {

/// A box with two labelled axes. y starts at 0.
class Chart {
 public:
  struct Axes {
    Generation firstX = 0;
    Generation lastX = 0;
    double mostY = 0;
    bool logY = false;
    std::optional<Repeat> settling = {};
    std::string_view unitOfX = {};
  };

  /// A colour, and what it stands for.
  struct Key {
    ImU32 colour;
    std::string_view meaning;
  };

  /// Draws the axes in the panel, as its next item.
  Chart(const char* id, const Axes& axes);
  /// A picture of a chart with a title above, and the meaning of x and the keys below. `plot` adds
  /// the data.
  static Picture picture(std::string_view title, std::string_view subject, std::string_view nameOfX,
                         std::span<const Key> keys, const Axes& axes,
                         const std::function<void(const Chart&)>& plot);

  ImVec2 at(double x, double y) const;
  /// The x under the pointer, if it is over the chart.
  std::optional<double> pointedX() const;
  void markX(double x) const;
  double mostY() const { return axes_.mostY; }
  ImDrawList& list() const { return *list_; }
  /// The length of `count` heights of the chart's text.
  float units(float count) const { return count * unit_; }

 private:
  Chart(ImDrawList& list, ImVec2 corner, ImVec2 size, float unit, const Axes& axes, bool isPicture);

  double firstX() const { return static_cast<double>(axes_.firstX); }
  void label(ImVec2 place, float anchor, const std::string& words) const;
  void drawLevels();
  void drawTimes() const;

  Axes axes_;
  TimeScale scale_;
  ImDrawList* list_;
  float unit_;
  bool isPicture_;
  ImVec2 from_;
  ImVec2 to_;
};

}  // namespace lifescope
