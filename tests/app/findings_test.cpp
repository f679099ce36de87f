// A study's result says what it was of, and is not shown as true of other cells.
#include "app/commands/films.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

TEST_F(AtWork, AnIdentityNamesItsSubjectAndGoesWithAnEdit) {
  start(startOf("pulsar"));
  const Findings& findings = workspace_->study().findings;
  send(cmd::Step{2});
  send(cmd::Select{{-3, -3, 20, 21}});
  send(cmd::Identify{});
  pass(0.1);
  send(cmd::Step{5});
  EXPECT_THAT(findings.identity, HasSubstr("Pulsar"));
  EXPECT_EQ(findings.identitySubject.text(),
            "the selection of 20 × 21 at x -3, y -3, at generation 2");
  draw({{30, 30}});
  EXPECT_EQ(findings.identity, "");
}

TEST_F(AtWork, AnOldCensusRowFindsItsObjectOrSaysThatItHasGone) {
  start(startOf("bo$2bo$3o18$20b2o$20b2o!"));
  const auto selected = [&] {
    return bodyOf(ClippedCells(world().cells(), workspace_->editor().selection));
  };
  send(cmd::TakeCensus{});
  pass(0.1);
  send(cmd::Step{40});
  send(cmd::ShowCensusEntry{"xq4_153"});
  EXPECT_EQ(workspace_->editor().selection, (Rect{10, 10, 3, 3}));

  send(cmd::Step{200});
  send(cmd::ShowCensusEntry{"xq4_153"});
  EXPECT_THAT(notices(), HasSubstr("was there at generation 0"));
  acceptOffer();
  EXPECT_EQ(selected(), "bo$2bo$3o!");

  send(cmd::ClearSelection{});
  send(cmd::ShowCensusEntry{"xs4_33"});
  EXPECT_EQ(selected(), "2o$2o!");
  send(cmd::ShowCensusEntry{"xq4_153"});
  acceptOffer();
  pass(0.1);
  const DatedCensus& again = workspace_->study().findings.census.value();
  EXPECT_EQ(again.census.objects.size(), 1U);
  EXPECT_EQ(again.subject.text(), "all the cells at generation 0");
}

TEST_F(AtWork, AFilmOfAnOscillatorIsOnePeriodWhoseSizeIsToldFirst) {
  start(startOf("pulsar"));
  const auto film = std::make_shared<PlannedFilm>();
  send(cmd::PlanFilm{film});
  EXPECT_THAT(film->text(), HasSubstr("A seamless loop of 3 frames, 800 × 600 pixels, about "));
  send(cmd::Record{folder_ / "a.gif", *film});
  EXPECT_EQ(file_size(folder_ / "a.gif"), film->bytes);
  EXPECT_EQ(world().generation(), 0U);
}

TEST_F(AtWork, AGifOfSmallCellsBlendsNone) {
  start(soupOf("B3/S23:T300,300"));
  const auto film = std::make_shared<PlannedFilm>();
  for (const auto& [scale, size] :
       {std::pair{1.25, Size{640, 480}}, {2.5, Size{960, 720}}, {0.625, Size{640, 480}}}) {
    const Camera view{Place{{3, 1}, {0.3, 0.6}}, scale};
    send(cmd::PlanFilm{.film = film, .frames = 2, .from = view});
    EXPECT_EQ(film->plan.imageSize, size);
    // The grid's corner, and so the corner of every square, is that of a pixel.
    const glm::dvec2 corner = film->plan.camera.value().toPixel(Place{{-150, -150}});
    EXPECT_EQ(corner.x, std::round(corner.x)) << scale;
    EXPECT_EQ(corner.y, std::round(corner.y)) << scale;
  }
}

}  // namespace
}  // namespace lifescope
