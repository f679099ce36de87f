#include "ui/desk.h"

#include "core/text.h"

namespace lifescope {

Desk::Desk(gl::Window& appWindow, const EngineOptions& options, FactoryMaker maker)
    : window(&appWindow),
      engineOptions(options),
      makeFactory(std::move(maker)),
      workbench(Snapshot(), factoryFor(options.kind)) {}

const EngineFactory& Desk::factoryFor(EngineKind kind) {
  if (!factories.contains(kind)) {
    EngineOptions options = engineOptions;
    options.kind = kind;
    options.sharedContext = [shared = window](const std::function<void()>& work) {
      shared->withSharedContext(work);
    };
    factories.emplace(kind, makeFactory(options));
  }
  return factories.at(kind);
}

void Desk::warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) notify({Notice::Tone::Warning, asSentence(warning)});
}

void Desk::notify(Notice notice) {
  constexpr std::size_t kMostNotices = 4;
  std::erase_if(notices, [&](const Notice& shown) { return shown.text == notice.text; });
  notices.push_back(std::move(notice));
  if (notices.size() > kMostNotices) notices.pop_front();
}

}  // namespace lifescope
