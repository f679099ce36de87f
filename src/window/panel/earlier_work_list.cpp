#include "window/panel/earlier_work_list.h"

#include <set>

#include "app/commands/files.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// A large file or a damaged one gets no picture. A click on its row tells what is wrong with it.
Task<std::vector<Point>> pictureIn(std::filesystem::path file) {
  constexpr std::uintmax_t kMostBytes = 4 << 20;
  constexpr Coord kMostAcross = 48;
  std::set<Point> squares;
  try {
    if (file_size(file) > kMostBytes) co_return std::vector<Point>();
    const SavedState state = co_await readSavedState(openFile(file));
    const Sketch sketch = sketchOf(*state.snapshot.cells);
    const Rect box = state.snapshot.cells->bounds().inSquares(Coord{1} << sketch.level);
    const Coord side = std::max<Coord>(ceilDiv(std::max(box.width, box.height), kMostAcross), 1);
    for (const Point square : sketch.squares) {
      squares.insert({floorDiv(square.x, side), floorDiv(square.y, side)});
    }
    // Shrunk, every soup would be one flat square. So it shows its middle, cell for cell.
    if (side << sketch.level > 1 && std::ssize(squares) > kMostAcross * kMostAcross / 2) {
      const Rect middle =
          Rect::centred({kMostAcross, kMostAcross}).moved(state.snapshot.cells->bounds().centre());
      std::set<Point> cells;
      state.snapshot.cells->read(middle).forEachCell(
          [&](Point cell, State /*state*/) { cells.insert(cell); });
      if (!cells.empty()) squares = std::move(cells);
    }
  } catch (const std::exception&) {
    squares.clear();
  }
  co_return std::vector<Point>(squares.begin(), squares.end());
}

}  // namespace

bool EarlierWorkList::isBusy() const {
  return reading_ && lastFrameShown_ == ImGui::GetFrameCount();
}

void EarlierWorkList::keepCurrent(const StateStore& store) {
  const int frame = ImGui::GetFrameCount();
  const bool wasHidden = std::exchange(lastFrameShown_, frame) != frame - 1;
  const std::uint64_t changes = store.earlierChanges();
  if (std::exchange(changesListed_, changes) == changes && !wasHidden) return;
  std::vector<Work> listed = store.earlierWork();
  // Rows must not move under the pointer, so new ones then go at the end.
  if (!wasHidden && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    std::ranges::stable_sort(listed, {}, [&](const Work& work) {
      return std::ranges::find(rows_, work.path, &Work::path);
    });
  }
  rows_ = std::move(listed);
  if (wasHidden) pictures_.clear();
}

std::span<const Point> EarlierWorkList::pictureOf(const Work& work, Threads threads) {
  const std::string key = work.path.string() + work.label;
  if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second;
  if (!reading_) {
    reading_ = std::make_unique<Job<std::vector<Point>>>(pictureIn(work.path), threads);
    keyBeingRead_ = key;
  }
  return {};
}

void EarlierWorkList::drawRow(WorkspaceLink workspace, const Work& work) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = em(3.4F);
  ImGui::PushID(work.path.string().c_str());
  if (ImGui::Selectable("##row", false, 0, {0, side})) {
    workspace.send(cmd::RestoreEarlierWork{work.path});
  }
  ImGui::PopID();
  nameControl(work.label);
  tooltip("Click to look at it. Nothing is lost.");
  if (!ImGui::IsItemVisible()) return;
  drawThumbnail(pictureOf(work, workspace->threads()), corner, {side, side},
                *workspace->settings().style.theme);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float left = corner.x + side + em(0.6F);
  const float line = em(1.1F);
  Gui::requireGlyphs(work.name);
  const float room = ImGui::GetItemRectMax().x - left - em(0.3F);
  list.AddText({left, corner.y}, ImGui::GetColorU32(ImGuiCol_Text),
               shortened(capitalised(work.name), room).c_str());
  const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  list.AddText({left, corner.y + line}, dim, work.time.c_str());
  list.AddText({left, corner.y + 2 * line}, dim, shortened(work.details, room).c_str());
}

void EarlierWorkList::draw(WorkspaceLink workspace) {
  constexpr double kSecondsOfReading = 0.006;
  heading("Earlier work");
  if (workspace->store() == nullptr) {
    hint("Nothing is saved in this window. Undo brings back what a file replaced.");
    return;
  }
  keepCurrent(*workspace->store());
  if (reading_ && reading_->work(deadlineIn(kSecondsOfReading))) {
    pictures_[keyBeingRead_] = std::exchange(reading_, nullptr)->finish();
  }
  if (rows_.empty()) {
    hint("What you draw and run, and work that a pattern takes the place of, is kept here.");
  }
  for (const Work& work : rows_) drawRow(workspace, work);
}

}  // namespace lifescope
