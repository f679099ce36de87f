#pragma once

#include "life/rules/rule_text.h"
#include "life/search/search.h"
#include "support/helpers.h"

namespace lifescope {

/// A search of the first soups of the root k_lifescope, on the caller's thread.
inline SearchPlan planOf(const std::string& rule, std::string_view symmetry, std::uint64_t soups) {
  return {.rule = parseRule(rule),
          .symmetry = &symmetryNamed(symmetry),
          .root = "k_lifescope",
          .soups = {0, soups},
          .threading = Threads::None};
}

inline Haul haulOf(const SearchPlan& plan) {
  Haul haul;
  searchInto(haul, plan).wait();
  return haul;
}

}  // namespace lifescope
