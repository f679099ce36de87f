// Makes `operator new` fail, as it does when the machine runs out.
#pragma once

namespace lifescope {

/// On this thread, so many more blocks of a tile's size or larger are given, and the next one is
/// refused. With -1, none is. No OpenGL may be in use meanwhile, since drivers do not expect it.
void refuseLargeBlockAfter(int blocks);

}  // namespace lifescope
