#pragma once

#include "life/engine/engine.h"

namespace lifescope {

/// The base of an engine that has finished all its work when `advance` returns. It keeps the
/// generation and the summaries that are yet to be taken.
class SynchronousEngine : public Engine {
 public:
  explicit SynchronousEngine(const EngineSetup& setup)
      : Engine(setup), generation_(setup.generation) {}

  Generation advance(Generation generations, Deadline deadline, Counting counting) final {
    const Generation start = generation_;
    try {
      advanceTo(start + generations, deadline, counting);
    } catch (...) {
      // The caller must first learn how far the cells have come. The next call meets the failure
      // again, unless its cause has gone.
      if (generation_ == start) throw;
    }
    if (counting == Counting::AtEnd && generation_ != start) summaries_.push_back(summary());
    return generation_ - start;
  }
  std::vector<Summary> takeSummaries(Deadline /*deadline*/) final {
    return std::exchange(summaries_, {});
  }

 protected:
  /// Works towards the generation `end` until about `deadline`, and calls `setGeneration` at each
  /// whole generation that it reaches. If it throws, the cells must be those of `generation()`.
  virtual void advanceTo(Generation end, Deadline deadline, Counting counting) = 0;

  Generation generation() const { return generation_; }
  void setGeneration(Generation generation) { generation_ = generation; }
  /// Call it when the cells or the rule change.
  void dropSummaries() { summaries_.clear(); }

 private:
  Generation generation_;
  std::vector<Summary> summaries_;
};

}  // namespace lifescope
