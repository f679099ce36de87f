#pragma once

#include <string>

#include "life/formats/pattern.h"

namespace lifescope {

/// The start of a pattern's comments, to be read in a column of any width. Lines that their author
/// broke at a margin are joined; lists, tables and paragraphs stay apart. LifeViewer's commands are
/// left out, and so is a first line that only repeats the name.
std::string commentsToRead(const Description& description);

}  // namespace lifescope
