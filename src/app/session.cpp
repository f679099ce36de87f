#include "app/session.h"

namespace lifescope {
namespace {

/// All engines, with Auto favouring the GPU. The options must outlive them.
Engines enginesFor(const WorkspaceOptions& options) {
  Engines engines = enginesWithGpu(options.gpu, options.memory);
  engines.favour(kGpuEngine);
  for (const EngineType& type : engines.types()) {
    if (!options.makeFactory || type == kAutoEngine) continue;
    engines.add(type, [type, &options](const auto& /*memory*/) {
      return options.makeFactory(type, options.gpu);
    });
  }
  return engines;
}

}  // namespace

Session::Session(WorkspaceOptions givenOptions)
    : options(std::move(givenOptions)),
      engines(enginesFor(options)),
      clipboard(options.clipboard),
      notices(options.logError),
      gallery(options.stateFolder ? std::optional(*options.stateFolder / "searches") : std::nullopt,
              options.threads),
      lessons(options.stateFolder ? std::optional(*options.stateFolder / "lessons")
                                  : std::nullopt) {
  documents.push_back(std::make_unique<Document>(engines.factory(options.engine), settings, notices,
                                                 options.threads));
  document().editor.soup.seed = randomSeed();
}

std::unique_ptr<Document> Session::makeDocument(std::optional<StateStore::Tab> tab,
                                                std::optional<EngineType> engine) {
  auto made = std::make_unique<Document>(engines.factory(engine.value_or(options.engine)), settings,
                                         notices, options.threads);
  made->editor.soup.seed = randomSeed();
  made->study.mustVerify = document().study.mustVerify;
  made->navigator.setViewport(document().navigator.camera().viewport);
  if (const StateStore* store = document().keeper.store()) made->keeper.openTab(*store, tab);
  return made;
}

std::size_t Session::indexOf(const Document& open) const {
  return std::ranges::find(documents, &open, &std::unique_ptr<Document>::get) - documents.begin();
}

void Session::notePair() {
  settings.sideBySide.reset();
  if (!pair) return;
  SavedPair& saved = settings.sideBySide.emplace();
  saved.tabs = {indexOf(pair->side(0)), indexOf(pair->side(1))};
  const EngineType& left = pair->side(0).world().factory().type;
  const EngineType& right = pair->side(1).world().factory().type;
  if (left != right) saved.engines = {std::string(left.name), std::string(right.name)};
}

std::size_t Session::lessonTab() const {
  const Comparison* both = comparison();
  const bool isBeside = both != nullptr && !document().lesson && both->follower().lesson;
  return isBeside ? indexOf(both->follower()) : shown;
}

Parts Session::parts() {
  Document& open = document();
  return std::forward_as_tuple(*this, options, engines, settings, clipboard, notices, open,
                               open.simulation, open.world(), open.editor, open.navigator,
                               open.study);
}

}  // namespace lifescope
