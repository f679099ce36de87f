// The ways that a film's camera moves.
#pragma once

#include <span>
#include <vector>

#include "life/picture/camera.h"

namespace lifescope {

class World;

/// The view `share` of the way from one to another. The scale changes by the same factor in each
/// frame, about the one place that is at the same pixel in both.
Camera cameraBetween(const Camera& from, const Camera& to, double share);
/// One view for each of `boxes`, with the viewport of `camera`. Each view holds its box, and is
/// smoothed over its neighbours so that the film does not jitter.
std::vector<Camera> camerasToFit(const Camera& camera, std::span<const Rect> boxes);
/// A view of the same cells of `world`, in a viewport of such a size that the edges of cells lie
/// between pixels. Nothing is then blended, which makes a GIF of a soup several times smaller. A
/// view of large cells, or of cells that are not square, is returned as it is.
Camera withWholePixels(const Camera& camera, const World& world);

}  // namespace lifescope
