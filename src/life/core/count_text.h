// Counts as people write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "life/core/population.h"

namespace lifescope {

/// Reads "1000", "1e6", "2.5e9" or "2^30". Throws an `InputError` unless that is a whole number
/// from `least` to `most`.
std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most);

/// A count with its noun, as in "1 cell" and "2,000 cells".
std::string countOf(Population count, std::string_view noun);

}  // namespace lifescope
