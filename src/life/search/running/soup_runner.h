// Runs one soup on the plane until it settles, and says what it has left.
//
// A soup first runs on a small board, with all that earlier soups have taught about ships. It ends
// there only with proof: every cluster repeats, and no two will ever meet. The few that outgrow
// that board, or that take long, are run again on a large one with nothing remembered. Only there
// is a soup cut off or found to grow. So an outcome never depends on what was run before.
#pragma once

#include <memory>

#include "life/core/clock.h"
#include "life/formats/catagolue_soup.h"
#include "life/search/running/soup_outcome.h"
#include "life/search/running/survey.h"

namespace lifescope {

struct SoupOutcome {
  SoupEnd end = SoupEnd::Settled;
  std::vector<ObjectNumber> objects;  ///< One entry for each. Empty if the soup was cut off.
  /// If it settled, the first sampled generation from which the samples of its population repeat.
  std::int64_t lifespan = 0;
};

/// The first generations of a soup, as another engine has run them.
struct HeadStart {
  /// Cells that were taken away as they left the field, in the hope that they are a ship.
  struct Leaver {
    Shape cells;
    std::int64_t generation = 0;
  };

  Rect field;  ///< At each sample, any cells outside it were taken away.
  /// Of each sample so far, counted before that sample's leavers were taken away.
  std::vector<int> populations;
  std::vector<Leaver> leavers;
  Shape cells;  ///< At the last sample, in any order.
};

class SoupRunner {
 public:
  /// The runner samples the population once in `interval` generations, which is 2 or
  /// `kSampleGenerations`.
  explicit SoupRunner(const LifeLikeRule& rule, int interval = kSampleGenerations);
  SoupRunner(const SoupRunner&) = delete;
  SoupRunner& operator=(const SoupRunner&) = delete;
  ~SoupRunner();

  void start(const SoupRows& soup);
  /// Goes on from `headStart`. Returns false if one of its leavers is not a ship that flies away,
  /// and the caller must then run the soup afresh with `start`.
  bool resume(const SoupRows& soup, const HeadStart& headStart);
  /// Starts from any cells near the origin, in place of a soup.
  void start(Shape cells);
  /// Works until about `deadline`. Returns whether the soup has ended.
  bool run(Deadline deadline);
  const SoupOutcome& outcome() const { return outcome_; }
  const ClusterCatalogue& catalogue() const { return catalogue_; }

 private:
  struct Arena;
  enum class Trend { None, Repeats, Grows };

  /// Clears the board and all that is known of the run. Returns where the origin lies on it.
  Point prepare(bool isLarge, int caution);
  void restart(bool isLarge, int caution);
  /// Advances to the next sample. Returns whether the soup has ended.
  bool advance();
  /// The bound that the run has passed on its present board, if any.
  std::optional<SoupEnd> passedBound() const;
  bool endAtBound(SoupEnd bound);
  /// Whether the latest samples of the population repeat or grow steadily. It sets `trendPeriod_`.
  Trend findTrend();
  /// Each of these three sets `stationary_` if all on the board repeats.
  void identifySleepers();
  void surveyIfDue(Trend trend);
  bool acceptSurvey(const std::vector<SurveyedCluster>& clusters);
  /// Fills in the outcome of a soup that grows. Returns its growth codes, or none if it is no such
  /// soup. It is `isLenient` about clusters that neither repeat nor grow.
  std::vector<std::string> surveyGrowth(bool isLenient);
  void endSettled();

  LifeLikeRule rule_;
  int interval_;
  ClusterCatalogue catalogue_;
  std::unique_ptr<Arena> small_;
  std::unique_ptr<Arena> large_;  ///< Made when first needed.
  Arena* arena_ = nullptr;

  SoupRows rows_{};
  Shape cells_;  ///< The start, if `rows_` is blank.
  int caution_ = 1;
  std::int64_t generation_ = 0;
  std::int64_t work_ = 0;
  std::vector<int> populations_;  ///< Of each sample, with the ships that were lifted.
  int steadyGenerations_ = 0;     ///< How long the population has repeated with period 60.
  int trendPeriod_ = 0;
  std::int64_t nextSurvey_ = 0;
  std::int64_t nextSurveyByAge_ = 0;
  int surveys_ = 0;
  std::vector<std::string> growthCodes_;  ///< As the last survey found them.
  /// Whether `stationary_` is all that is on the board, now and unless a ship is put back.
  bool isIdentified_ = false;
  std::vector<PlacedCluster> stationary_;
  SoupOutcome outcome_;
};

/// The first generation from which a soup's population repeats for ever. Empty if it is cut off or
/// grows. This takes a few times as long as a search takes for the soup.
std::optional<std::int64_t> exactLifespan(const LifeLikeRule& rule, const SoupRows& soup);

}  // namespace lifescope
