// What the commands do alike before their own work.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "gl/headless.h"

namespace lifescope {

/// The chosen engine, with a context for it if it needs one.
class Machine {
 public:
  explicit Machine(const EngineOptions& options, bool alwaysNeedsOpenGl = false);

  const EngineFactory& factory() const { return factory_; }

 private:
  std::unique_ptr<gl::HeadlessContext> context_;
  EngineFactory factory_;
};

/// The pattern or the soup that the arguments ask for.
struct Start {
  Snapshot snapshot;
  std::optional<std::uint64_t> seed;  ///< Only for a soup.
  std::vector<std::string> warnings;
};

/// It prints the warnings, and the seed if it chose one.
Start loadStart(const Arguments& arguments, std::uint64_t memoryBudget, const Progress& progress);

/// The value, or null.
template <typename Value>
Json jsonOrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
inline Json jsonOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace lifescope
