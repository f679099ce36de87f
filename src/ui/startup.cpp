#include "ui/startup.h"

#include "core/error.h"
#include "core/text.h"
#include "gl/driver.h"
#include "ui/actions.h"

namespace lifescope {
namespace {

void reportProblem(Desk& desk, const Launch& launch, const std::string& message) {
  launch.report(message);
  desk.notify({Notice::Tone::Error, capitalised(message)});
}

void adopt(Desk& desk, const Snapshot& start) {
  const EngineFactory factory = desk.world().factory();
  desk.workbench = Workbench(start, factory, desk.progress);
  desk.navigator.fit(desk.world(), true);
}

bool restore(Desk& desk, StateStore& store, const Launch& launch) {
  try {
    const std::optional<SavedState> state = store.load(SavedPart::Whole, desk.progress);
    if (!state) return false;
    try {
      adopt(desk, state->snapshot);
    } catch (const gl::ContextLost&) {
      throw;
    } catch (const Error& error) {
      throw InputError("the saved state is kept under Earlier work, since {}", error.what());
    }
    desk.settings.speed = settingsIn(state->view).speed;
    if (const auto camera = cameraIn(state->view)) {
      desk.navigator.jumpTo(camera->centre, camera->scale);
    }
    return true;
  } catch (const InputError& error) {
    reportProblem(desk, launch, error.what());
  } catch (const std::bad_alloc&) {
    reportProblem(desk, launch,
                  "the saved state does not fit in memory, and is kept under Earlier work");
  }
  return false;
}

}  // namespace

bool readSavedSettings(Desk& desk, const Launch& launch) {
  if (!launch.stateFolder) return false;
  try {
    StateStore& store = desk.store.emplace(*launch.stateFolder);
    if (!store.isFirstWindow()) {
      desk.notify(
          {.text =
               "Another window is open, so this one's work is saved under File, Earlier work."});
    }
    const std::optional<SavedState> header = store.load(SavedPart::Header);
    if (header) desk.settings = settingsIn(header->view);
    desk.settings.speed = Settings{}.speed;  // The speed belongs to the saved world.
    return header.has_value();
  } catch (const InputError& error) {
    reportProblem(desk, launch, error.what());
  } catch (const MachineError& error) {
    reportProblem(desk, launch, fmt::format("your work will not be saved: {}", error.what()));
  }
  return false;
}

bool openFirstWorld(Desk& desk, Launch& launch, bool hasSavedState) {
  const bool restored =
      !launch.start && hasSavedState && desk.store && restore(desk, *desk.store, launch);
  if (!restored) {
    if (!launch.start) launch.seed = randomSeed();
    if (launch.seed) desk.settings.density = launch.density.value_or(kDefaultDensity);
    adopt(desk,
          launch.start ? *launch.start : makeSoup({}, kDefaultDensity, launch.seed.value_or(0)));
    launch.start.reset();
    if (desk.store) desk.store->putSavedAside();
  }
  desk.forms.seed = launch.seed.value_or(randomSeed());
  desk.settings.speed = launch.speed.value_or(desk.settings.speed);
  desk.warn(launch.warnings);
  return restored;
}

}  // namespace lifescope
