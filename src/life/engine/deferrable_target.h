#pragma once

#include "life/engine/samples.h"

namespace lifescope {

/// A target whose owner may prefer asking again later to waiting for a compiler.
class DeferrableTarget : public SampleTarget {
 public:
  /// With `mayBePutOff`, an engine that is still compiling its sampler in the background gives no
  /// samples, and calls `putOff`.
  explicit DeferrableTarget(bool mayBePutOff = false) : mayBePutOff_(mayBePutOff) {}

  bool mayBePutOff() const { return mayBePutOff_; }
  void putOff() { isPutOff_ = true; }
  bool isPutOff() const { return isPutOff_; }

 private:
  bool mayBePutOff_;
  bool isPutOff_ = false;
};

}  // namespace lifescope
