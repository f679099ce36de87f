#pragma once

#include <memory>

#include "core/pattern.h"

namespace lifescope {

/// A whole world at one generation. Copies share the cells, which never change, so one can be kept
/// cheaply or handed to another thread.
struct Snapshot {
  Setting setting;
  std::shared_ptr<const CellSource> cells = std::make_shared<CellMap>();
  std::uint64_t bytes = 0;  ///< The memory that the cells take.

  /// Whether running a file or a seed gives it again. If not, it is someone's work.
  bool isReproducible = false;

  static Snapshot of(Setting setting, CellMap cells) {
    const std::uint64_t bytes = cells.bytes();
    return {std::move(setting), std::make_shared<CellMap>(std::move(cells)), bytes};
  }
};

/// A change to some cells: `cleared` is emptied, then `cells` are blended in.
struct Edit {
  Rect cleared;
  std::shared_ptr<const CellSource> cells = std::make_shared<CellMap>();
  Blend blend = Blend::Overlay;
  std::uint64_t bytes = 0;

  static Edit of(CellMap cells, Blend blend = Blend::Overlay, const Rect& cleared = {}) {
    const std::uint64_t bytes = cells.bytes();
    return {cleared, std::make_shared<CellMap>(std::move(cells)), blend, bytes};
  }
};

}  // namespace lifescope
