#pragma once

#include "analysis/verify.h"

namespace lifescope {

/// Follows a running world with a second engine, and compares the two several times a second.
class LiveVerifier {
 public:
  explicit LiveVerifier(EngineFactory judge) : judge_(std::move(judge)) {}

  /// One frame's work. The world must not advance while `isBusy`; any other change to it starts the
  /// second engine afresh. `now` is in seconds.
  std::optional<Mismatch> tick(const World& world, double now, Deadline deadline,
                               const Progress& progress = {});
  bool isBusy() const { return busy_; }
  /// How many generations have been found equal.
  Generation checked() const { return checked_; }
  EngineKind judge() const { return judge_.kind; }

 private:
  EngineFactory judge_;
  std::unique_ptr<World> shadow_;
  std::optional<Comparison> comparison_;
  std::uint64_t storyline_ = 0;
  std::uint64_t revision_ = 0;
  Generation agreedAt_ = 0;
  Generation checked_ = 0;
  double nextCheck_ = 0;
  bool busy_ = false;
};

}  // namespace lifescope
