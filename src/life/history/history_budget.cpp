#include "life/history/history_budget.h"

#include "life/core/text.h"

namespace lifescope {

HistoryBudget::HistoryBudget(const std::shared_ptr<MemoryBudget>& memory)
    : mostBytes_(std::min<std::uint64_t>(1 << 30, memory->limit() / 8)),
      bytes_(std::min<std::uint64_t>(128 << 20, mostBytes_)),
      lease_(memory) {}

bool HistoryBudget::wantsKeyframe(const Timeline& timeline, const World& world) const {
  return timeline.bytesSinceKeyframe() > std::max(bytes_ / 8, world.cells().copyBytes());
}

void HistoryBudget::noteWorldTooLarge() {
  cost_ = fmt::format("This grid is too large for checkpoints in {}: going back replays it.",
                      bytesText(bytes_));
}

bool HistoryBudget::enforce(Timeline& timeline, UndoHistory& undo) {
  const auto fits = [&] {
    const std::uint64_t used = timeline.bytes();
    // What was opened or drawn cannot be dropped, so it may be past the history's share.
    return lease_.tryResize(std::min(used, bytes_)) && used <= bytes_;
  };
  bool hasLostUndo = false;
  while (!fits()) {
    if (!timeline.dropCheckpoint()) {
      if (!undo.forgetOldest(timeline)) break;
      hasLostUndo = true;
    }
    cost_ =
        fmt::format("History has filled its {}: {}.", bytesText(bytes_),
                    hasLostUndo ? "the oldest undo steps are gone" : "going far back takes longer");
  }
  return hasLostUndo;
}

}  // namespace lifescope
