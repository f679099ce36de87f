// Labels in films, which are painted with no fonts at hand.
#pragma once

#include "life/picture/picture.h"
#include "life/picture/script_player.h"

namespace lifescope {

/// A label with its text already drawn.
struct LabelStamp {
  Label label;
  Picture lettering;  ///< The text in white on black, filling the label's plate.
  double size = 1;    ///< The size of the type in `lettering`, in pixels.
};

/// Puts the label on `picture`, at the place, size and strength of `shown`.
void stampLabel(Picture& picture, const LabelStamp& stamp, const ShownLabel& shown,
                const Theme& theme);

}  // namespace lifescope
