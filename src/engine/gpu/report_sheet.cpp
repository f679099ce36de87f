#include "engine/gpu/report_sheet.h"

#include "gl/driver.h"

namespace lifescope {

ReportSheet::ReportSheet(Coord mostPatches)
    : sheet_(PatchSheet::holding(mostPatches)), texture_(gl::kRgba32Unsigned, sheet_.texels()) {}

Rect ReportSheet::usedTexels() const {
  return Rect{0, 0, std::min(requested_, sheet_.patchesPerRow()),
              ceilDiv(requested_, sheet_.patchesPerRow())}
      .scaled(4);
}

void ReportSheet::request(const PatchDrawer& drawer, const gl::Program& program,
                          PatchDrawer::Patches patches) {
  requested_ = std::ssize(patches);
  drawer.drawToSlots(program, texture_, sheet_, patches, 1);
  texture_.downloadLater(usedTexels(), pixels_);
}

const std::vector<ReportSheet::Report>& ReportSheet::collect() {
  const Rect used = usedTexels();
  texels_.resize(used.size().cells());
  glBindBuffer(GL_COPY_READ_BUFFER, pixels_.id());
  glGetBufferSubData(GL_COPY_READ_BUFFER, 0,
                     static_cast<GLsizeiptr>(texels_.size() * sizeof(Texel)), texels_.data());
  gl::checkErrors("reading counts");
  reports_.resize(requested_);
  for (Coord slot = 0; slot < requested_; ++slot) {
    const Point corner = sheet_.texelsOf(slot, 1).origin();
    for (Coord row = 0; row < 4; ++row) {
      std::copy_n(&texels_[(corner.y + row) * used.width + corner.x], 4, &reports_[slot][4 * row]);
    }
  }
  return reports_;
}

}  // namespace lifescope
