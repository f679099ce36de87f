#pragma once

#include <optional>

#include "life/picture/camera.h"
#include "life/world/world.h"

namespace lifescope {

/// Moves a camera smoothly: zooming, flying to a place, and following cells as they move.
class Navigator {
 public:
  const Camera& camera() const { return camera_; }
  /// Where the camera will come to rest.
  Camera destination() const;
  void setViewport(Size viewport) { camera_.viewport = viewport; }
  void setDensity(double density) { density_ = density; }

  /// `jumpTo`, `flyTo`, `panBy`, `fit` and `fitGrid` each stop following a spaceship.
  void jumpTo(const Place& centre, double scale);
  void flyTo(const Place& centre, double scale);
  void panBy(glm::dvec2 pixels);
  /// Shows a soup's whole grid, or a pattern with a margin.
  void fit(const World& world, bool atOnce = false);
  void fitGrid(const Rect& grid);

  /// Zooms so that the place under `pixel` stays there, unless the camera is following a spaceship.
  void zoomBy(double factor, glm::dvec2 pixel);

  /// A counter of the pans and zooms that the user has made.
  std::uint64_t movesByHand() const { return movesByHand_; }
  bool keepsFitted() const { return keepsFitted_; }
  void keepFitted(bool on);
  bool isFollowing() const { return ship_.has_value(); }
  /// The velocity of the spaceship that the camera follows, in cells a generation.
  std::optional<glm::dvec2> velocity() const {
    return ship_ ? std::optional(ship_->velocity) : std::nullopt;
  }
  /// Keeps something in the middle that is at `place` now and moves `velocity` cells a generation.
  void follow(const World& world, const Place& place, glm::dvec2 velocity);
  void stopFollowing();

  /// Moves the camera on by one frame of so many seconds. Returns whether it has further to go.
  bool update(const World& world, double seconds);

 private:
  struct Goal {
    double scale;
    std::optional<Place> centre;
    glm::dvec2 anchor;  ///< The pixel to zoom about if there is no centre.
  };

  struct Ship {
    Place place;
    glm::dvec2 velocity;
    Generation generation;
  };

  Goal goalToFit(const Rect& grid) const;
  Goal goalToFit(const World& world) const;
  static Place placeOfShip(const World& world, const Ship& ship);

  Camera camera_;
  std::optional<Goal> goal_;
  std::optional<Ship> ship_;
  bool keepsFitted_ = false;
  std::uint64_t movesByHand_ = 0;
  double density_ = 1;
  double leastScale_ = Camera::kLeastScale;
};

}  // namespace lifescope
