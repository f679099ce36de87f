// What `--json` prints.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "cli/console.h"
#include "gl/counters.h"

namespace lifescope {

using Json = nlohmann::ordered_json;

/// The value, or null.
template <typename Value>
Json jsonOrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
inline Json jsonOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

inline Json jsonOf(const gl::Counters& counters) {
  return {{"draws", counters.draws},
          {"read_bytes", counters.readBytes},
          {"upload_bytes", counters.uploadBytes},
          {"stalls", counters.stalls}};
}

inline void printJson(const Json& object) { printResult(object.dump() + '\n'); }

}  // namespace lifescope
