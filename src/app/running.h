// What the workspace does of itself between commands.
#pragma once

#include "app/workspace_parts.h"

namespace lifescope {

/// Advances the world by what is due, up to `deadline`, with the live verifier following along.
Task<> runOneFrame(WorkspaceParts& parts, Deadline deadline);

/// After any command or running: tells the user what it has led to, and keeps the tools in step.
void followChanges(WorkspaceParts& parts);

}  // namespace lifescope
