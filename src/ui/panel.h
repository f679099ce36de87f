// The panel at the left: the everyday controls, which always show, above tabs for the rest.
#pragma once

#include "ui/desk.h"

namespace lifescope {

/// While `isBusy`, it shows but does nothing.
void drawPanel(Desk& desk, bool isBusy);

void drawWorldTab(Desk& desk);
void drawPatternsTab(Desk& desk);
void drawEditTab(Desk& desk);
void drawViewTab(Desk& desk);
void drawStudyTab(Desk& desk);
void drawFileTab(Desk& desk);

/// The counters, Run and Step, the speed and the timeline.
void drawTimeControls(Desk& desk);
void drawRuleSection(Desk& desk);
void drawPopulationGraph(Desk& desk);
void drawSweepChart(std::span<const SweepRow> rows);

}  // namespace lifescope
