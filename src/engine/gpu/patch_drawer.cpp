#include "engine/gpu/patch_drawer.h"

#include <vector>

namespace lifescope {

PatchDrawer::PatchDrawer() {
  glBindVertexArray(vertices_.id());
  glBindBuffer(GL_ARRAY_BUFFER, list_.id());
  glEnableVertexAttribArray(0);
  glVertexAttribIPointer(0, 1, GL_INT, 0, nullptr);
}

void PatchDrawer::drawPoints(const gl::Program& program, const gl::Texture& target,
                             const PatchSheet& sheet, Patches patches, Placement placement,
                             int slots) const {
  if (patches.empty()) return;
  target.drawTo();
  program.set("placement", static_cast<int>(placement))
      .set("targetSize", target.size())
      .set("targetShift", sheet.shift)
      .set("slotsPerPatch", slots);
  glBindVertexArray(vertices_.id());
  glBindBuffer(GL_ARRAY_BUFFER, list_.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(patches.size_bytes()), patches.data(),
               GL_STREAM_DRAW);
  glPointSize(4);
  glDrawArraysInstanced(GL_POINTS, 0, static_cast<GLsizei>(patches.size()),
                        placement == Placement::InSlots ? slots : 1);
}

void PatchDrawer::drawInPlace(const gl::Program& program, const gl::Texture& target,
                              const PatchSheet& sheet, Patches patches) const {
  // Whole rows of the texture are cheaper as one triangle than as points.
  const Coord first = patches.front();
  const Coord firstRow = ceilDiv(first, sheet.patchesPerRow());
  const Coord endRow = (patches.back() + 1) / sheet.patchesPerRow();
  if (patches.back() - first + 1 != std::ssize(patches) || endRow <= firstRow) {
    drawPoints(program, target, sheet, patches, Placement::InAtlas, 1);
    return;
  }
  target.drawTo(Rect{0, firstRow, sheet.patchesPerRow(), endRow - firstRow}.scaled(4));
  program.set("placement", static_cast<int>(Placement::Cover));
  cover_.draw();
  std::vector<std::int32_t> rest(patches.begin(),
                                 patches.begin() + ((firstRow << sheet.shift) - first));
  rest.insert(rest.end(), patches.begin() + ((endRow << sheet.shift) - first), patches.end());
  drawPoints(program, target, sheet, rest, Placement::InAtlas, 1);
}

void PatchDrawer::drawFromSlots(const gl::Program& program, const gl::Texture& target,
                                const PatchSheet& sheet, Patches patches, int slots) const {
  drawPoints(program, target, sheet, patches, Placement::InAtlas, slots);
}

void PatchDrawer::drawToSlots(const gl::Program& program, const gl::Texture& target,
                              const PatchSheet& sheet, Patches patches, int slots) const {
  drawPoints(program, target, sheet, patches, Placement::InSlots, slots);
}

}  // namespace lifescope
