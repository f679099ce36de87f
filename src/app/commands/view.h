// Commands that move the camera and change the settings.
#pragma once

#include "app/command.h"
#include "app/workspace_parts.h"

namespace lifescope {
namespace cmd {

struct SetViewport {
  Size pixels;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct Pan {
  glm::dvec2 pixels;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct Zoom {
  double factor = 1;
  glm::dvec2 aboutPixel;
  void actAtOnce(WorkspaceParts& parts) const;
};

/// Pans and zooms at once, with no easing, so that the cells stay under the fingers.
struct Pinch {
  glm::dvec2 pixels;
  double factor = 1;
  glm::dvec2 aboutPixel;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct CentreOn {
  Place place;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct Fit {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(WorkspaceParts& parts);
};

/// The selection or the floating cells, or else as `Fit`.
struct FitSelection {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(WorkspaceParts& parts);
};

struct KeepFitted {
  bool on = true;
  void actAtOnce(WorkspaceParts& parts) const;
};

struct StopFollowing {
  static void actAtOnce(WorkspaceParts& parts);
};

/// Flies there, close enough to see single cells.
struct ShowCells {
  Rect cells;
  std::optional<Point> cursor = {};
  void actAtOnce(WorkspaceParts& parts) const;
};

struct GoToCell {
  Point cell;
  void actAtOnce(WorkspaceParts& parts) const;
};

/// Flies to the next place where something still happens.
struct JumpToActivity {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(WorkspaceParts& parts);
};

struct ChangeSettings {
  Settings settings;
  void actAtOnce(WorkspaceParts& parts) const;
};

}  // namespace cmd

/// Fits the pattern if none of it is in view.
void fitIfOutOfView(WorkspaceParts& parts);

}  // namespace lifescope
