#pragma once

#include "ui/app.h"
#include "ui/desk.h"

namespace lifescope {

/// Opens the folder of saved states, and takes the settings from it. Gives whether there is a
/// state.
bool readSavedSettings(Desk& desk, const Launch& launch);

/// Puts the first world on the desk: the one asked for, the saved one, or a soup. Gives whether it
/// is the saved one.
bool openFirstWorld(Desk& desk, Launch& launch, bool hasSavedState);

}  // namespace lifescope
