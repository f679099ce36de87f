// The requests with which the file dialog is opened.
#pragma once

#include "app/commands/files.h"
#include "app/commands/films.h"
#include "life/picture/picture.h"
#include "window/layout.h"

namespace lifescope {

/// A name for a file that is about this pattern.
std::string suggestedName(const Metadata& metadata, std::string_view extension);

FileRequest requestToOpen();
/// If cells are selected, the dialog offers to export just those.
FileRequest requestToExport(const Workspace& workspace);
FileRequest requestToSaveText(std::string title, std::string name, std::string text);
/// The suggested name is the pattern's, and then `suffix`.
FileRequest requestToSavePicture(const Metadata& metadata, std::string_view suffix,
                                 Picture picture);
FileRequest requestToRecord(std::string_view extension, const PlannedFilm& film);

}  // namespace lifescope
