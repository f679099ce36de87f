// Tells whether two sources have the same cells.
#pragma once

#include "life/core/cells/cell_source.h"

namespace lifescope {

/// Whether the cells of `a` inside `area` are those that `b` has `shift` further on. It stops at
/// the first difference. Both must stay as they are meanwhile.
Task<bool> findAgreement(const CellSource& a, const CellSource& b, Rect area, Point shift);

/// Calls `findAgreement`, and waits for it.
inline bool agreeIn(const CellSource& a, const CellSource& b, const Rect& area, Point shift = {}) {
  return findAgreement(a, b, area, shift).wait();
}

/// Whether the cells of two trees inside `area` are equal, in a time that follows their distinct
/// squares. Empty unless both sources are trees with the same clip.
std::optional<bool> treesAgreeIn(const CellSource& a, const CellSource& b, const Rect& area);

}  // namespace lifescope
