#include "life/engine/engine.h"

#include "life/core/cells/cell_map.h"

namespace lifescope {
namespace {

class PiecewiseCopy final : public CellCopy {
 public:
  explicit PiecewiseCopy(const CellSource& source) : source_(&source), pieces_(source.pieces()) {}

  bool readsEngine() const override { return true; }

  std::optional<FrozenCells> work(Deadline deadline) override {
    while (done_ < pieces_.size()) {
      cells_->add(source_->read(pieces_[done_]));
      if (++done_ < pieces_.size() && Clock::now() >= deadline) return std::nullopt;
    }
    return FrozenCells{cells_, cells_->bytes()};
  }

  double shareDone() const override {
    return static_cast<double>(done_) / static_cast<double>(pieces_.size() + 1);
  }

 private:
  const CellSource* source_;
  std::vector<Rect> pieces_;
  std::size_t done_ = 0;
  std::shared_ptr<CellMap> cells_ = std::make_shared<CellMap>();
};

}  // namespace

std::uint64_t Engine::cellsInPieces() const { return areaOf(pieces()); }

Task<> Engine::fill(const CellSource& cells) {
  reserve(cells.pieces());
  co_await forEachPiece(cells, "Filling the grid", [&](Grid& piece) {
    piece.limitStates(states_);
    write(piece);
  });
}

void Engine::sample(const SampleWindow& window, SampleTarget& target) const {
  SampleSums sums(window);
  sums.addCells(*this, topology_.origin());
  sums.giveTo(target);
}

std::unique_ptr<CellCopy> Engine::startCopy() const {
  return std::make_unique<PiecewiseCopy>(*this);
}

}  // namespace lifescope
