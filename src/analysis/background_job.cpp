#include "analysis/background_job.h"

#include "core/error.h"

namespace lifescope {

BackgroundJob::BackgroundJob(std::string title, Work work)
    : title_(std::move(title)),
      result_(std::async(std::launch::async, [this, work = std::move(work)] {
        return work(Progress([this](std::string_view /*task*/, double done) {
          if (cancelled_) throw Cancelled();
          if (done >= 0) done_ = done;
        }));
      })) {}

bool BackgroundJob::hasEnded() const {
  return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace lifescope
