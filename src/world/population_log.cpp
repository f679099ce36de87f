#include "world/population_log.h"

#include <fmt/format.h>

namespace lifescope {

std::string PopulationLog::csvRow(const Reading& reading) {
  const auto& turnover = reading.turnover;
  return fmt::format("{},{},{}\n", reading.generation, reading.population,
                     turnover ? fmt::format("{},{}", turnover->births, turnover->deaths) : ",");
}

void PopulationLog::record(const Reading& reading) {
  for (std::vector<Reading>* list : {&recent_, &earlier_}) {
    while (!list->empty() && list->back().generation >= reading.generation) list->pop_back();
  }
  if (earlier_.empty()) spacing_ = 1;
  recent_.push_back(reading);
  if (recent_.size() <= kCapacity / 2) return;

  const Reading oldest = recent_.front();
  recent_.erase(recent_.begin());
  if (!earlier_.empty() && oldest.generation - earlier_.back().generation < spacing_) return;
  earlier_.push_back(oldest);
  if (earlier_.size() <= kCapacity) return;
  for (std::size_t i = 0; i <= kCapacity / 2; ++i) earlier_[i] = earlier_[2 * i];
  earlier_.resize(kCapacity / 2 + 1);
  spacing_ = (earlier_.back().generation - earlier_.front().generation) / earlier_.size();
}

std::vector<PopulationLog::Reading> PopulationLog::whole() const {
  std::vector<Reading> all = earlier_;
  all.insert(all.end(), recent_.begin(), recent_.end());
  return all;
}

}  // namespace lifescope
