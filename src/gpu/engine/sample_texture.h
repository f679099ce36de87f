#pragma once

#include "gpu/gl/texture.h"
#include "life/engine/deferrable_target.h"

namespace lifescope {

/// Takes samples into a texture, which must outlive it. The GPU engine draws there directly.
class SampleTexture final : public DeferrableTarget {
 public:
  SampleTexture(const gl::Texture& texture, bool mayBePutOff)
      : DeferrableTarget(mayBePutOff), texture_(&texture) {}

  void take(Size squares, const std::vector<Sample>& samples) override {
    texture_->upload(Rect::at({}, squares), samples.data());
  }
  const gl::Texture& texture() const { return *texture_; }

 private:
  const gl::Texture* texture_;
};

}  // namespace lifescope
