// Hauls in apgsearch's text format. docs/search.md lists the lines that are added to it.
#pragma once

#include "life/io/byte_source.h"
#include "life/io/output_name.h"
#include "life/search/hauls/haul.h"

namespace lifescope {

struct HaulFile {
  Haul haul;
  /// If the search was stopped: all the soups that it was to run, of the haul's only root.
  std::optional<SoupRange> plan = {};

  friend bool operator==(const HaulFile&, const HaulFile&) = default;
};

/// `readHaul` gives back exactly what was written.
std::string haulText(const Haul& haul, const std::optional<SoupRange>& plan = {});

/// Also reads apgsearch's own hauls. Throws an `InputError` that gives `name`, the line and the
/// cause.
HaulFile readHaul(std::unique_ptr<ByteSource> source, std::string_view name);

/// The word for the bound at which a soup was cut off, such as "population".
std::string_view boundName(SoupEnd end);

/// Whether a file of this name may hold a haul's text.
inline bool mayHoldHaul(const OutputName& name) {
  return !name.promisesFormat || name.extension == ".txt" || name.extension == ".haul";
}

}  // namespace lifescope
