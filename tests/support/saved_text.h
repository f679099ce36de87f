#pragma once

#include "formats/pattern_io.h"
#include "world/saved_state.h"

namespace lifescope {

inline std::string textOfState(const SavedState& state) {
  return rleText(state.snapshot.metadata, CellMap::copyOf(*state.snapshot.cells).wait()).wait();
}

}  // namespace lifescope
