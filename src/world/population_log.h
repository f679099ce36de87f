#pragma once

#include <string>
#include <vector>

#include "engine/summary.h"

namespace lifescope {

/// The population over time, in bounded memory: the latest readings in full, and an ever thinner
/// sample of the whole run.
class PopulationLog {
 public:
  static constexpr std::size_t kCapacity = 1024;

  struct Reading {
    Generation generation = 0;
    Population population = 0;
    std::optional<Turnover> turnover;
  };

  static constexpr std::string_view kCsvHeader = "generation,population,births,deaths\n";
  /// Births and deaths are left blank where they are not known.
  static std::string csvRow(const Reading& reading);

  /// Readings from this generation on are replaced.
  void record(const Reading& reading);
  void clear() { *this = {}; }

  const std::vector<Reading>& recent() const { return recent_; }
  /// The thin sample, then the latest readings.
  std::vector<Reading> whole() const;

 private:
  std::vector<Reading> recent_;
  std::vector<Reading> earlier_;
  Generation spacing_ = 1;
};

}  // namespace lifescope
