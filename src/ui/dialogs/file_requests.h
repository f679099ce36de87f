// Each occasion for the file dialog.
#pragma once

#include "ui/layout.h"
#include "view/renderer.h"

namespace lifescope {

FileRequest requestToOpen();
/// An empty `area` stands for the whole pattern.
FileRequest requestToExport(const Metadata& metadata, const Rect& area);
FileRequest requestToSaveText(std::string title, std::string name, std::string text);
FileRequest requestToSavePicture(const Metadata& metadata, Picture picture);
FileRequest requestToRecord(const Metadata& metadata, std::string_view extension,
                            std::uint64_t frames, Generation every);

}  // namespace lifescope
