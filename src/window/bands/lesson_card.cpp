#include "window/bands/lesson_card.h"

#include "app/commands/lessons.h"
#include "app/sources/lesson_controls.h"
#include "life/core/find.h"
#include "window/dialogs/file_requests.h"
#include "window/widgets/containers.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"
#include "window/widgets/lists.h"
#include "window/widgets/spotlight.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// Whether a card of this width puts its buttons on a line of their own.
bool isNarrow(float width) { return width < em(44); }

void showTabNamed(Layout& layout, std::string_view name) {
  const auto* tab = findIn(kTabNames, name);
  if (tab != nullptr) layout.tab = static_cast<Tab>(tab - kTabNames.data());
}

void reveal(Layout& layout, const LessonControl& control) {
  layout.showsPanel = true;
  showTabNamed(layout, control.tab);
  revealControl(control.mapName(), control.fold);
}

/// The controls that the step mentions and that lie in the panel's tabs, up to a line of them.
std::vector<const LessonControl*> controlsInTabs(const LessonStep& step) {
  constexpr std::size_t kMost = 4;
  std::vector<const LessonControl*> controls = controlsMentionedIn(step);
  std::erase_if(controls, [](const LessonControl* control) { return control->tab.empty(); });
  controls.resize(std::min(controls.size(), kMost));
  return controls;
}

/// When a step comes into view: rings all that it mentions, and brings out the first of its tab.
void revealStep(Layout& layout, const LessonStep& step) {
  std::vector<std::string> names;
  for (const LessonControl* control : controlsMentionedIn(step)) {
    names.emplace_back(control->mapName());
  }
  layout.showsPanel = layout.showsPanel || !names.empty();
  ringControls(std::move(names));
  showTabNamed(layout, step.tab);
  for (const LessonControl* control : controlsInTabs(step)) {
    if (step.tab.empty() || step.tab == control->tab) return reveal(layout, *control);
  }
}

void drawShowButtons(Layout& layout, const LessonStep& step) {
  const std::vector<const LessonControl*> controls = controlsInTabs(step);
  if (controls.empty()) return;
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("Show me");
  for (const LessonControl* control : controls) {
    ImGui::SameLine();
    const std::string words(control->words);
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(words.c_str()).x + em(2)) {
      ImGui::NewLine();
    }
    if (button(fmt::format("{0}##show {0}", control->words),
               fmt::format("It is in the {} tab", control->tab))) {
      reveal(layout, *control);
      layout.mustShowTab = true;
    }
  }
}

void drawStepsOf(WorkspaceLink workspace, const SharedLesson& lesson) {
  const std::optional<LessonPlace> present = workspace->lesson();
  ImGui::PushID(lesson.get());
  heading(lesson->title);
  for (std::size_t step = 0; step < lesson->steps.size(); ++step) {
    const bool isPresent =
        present && present->lesson->title == lesson->title && present->step == step;
    ImGui::PushID(static_cast<int>(step));
    if (listItem(lesson->steps[step].title, isPresent)) {
      workspace.send(cmd::GoToLesson{{lesson, step}});
    }
    ImGui::PopID();
  }
  ImGui::PopID();
}

/// Outside a lesson, offers the one that was left last.
void drawContinuation(WorkspaceLink workspace, std::span<const SharedLesson> lessons) {
  const Settings& settings = workspace->settings();
  if (workspace->lesson() || settings.lessonSteps.empty()) return;
  for (const SharedLesson& lesson : lessons) {
    if (lesson->title != settings.lessonSteps.front().first) continue;
    const std::optional<LessonPlace> place = placeLeftIn(lesson, settings);
    if (place && listItem("Continue: " + stepAt(*place).title, false)) {
      workspace.send(cmd::GoToLesson{*place});
    }
    return;
  }
}

}  // namespace

float lessonHeight(const Workspace& workspace, float width) {
  if (!workspace.lesson()) return 0;
  const LessonStep& step = stepAt(*workspace.lesson());
  const auto heightOf = [&](const std::string& words) {
    return ImGui::CalcTextSize(words.c_str(), nullptr, false, std::max(width - em(2), em(5))).y;
  };
  const float textHeight =
      heightOf(step.text) + (controlsInTabs(step).empty() ? 0 : ImGui::GetFrameHeightWithSpacing());
  const UsingFace face(Face::Strong);
  return textHeight + (step.question.empty() ? 0 : heightOf(step.question)) +
         ImGui::GetFrameHeight() + em(isNarrow(width) ? 4.2F : 2.3F);
}

void followLesson(const Workspace& workspace, Layout& layout) {
  if (std::exchange(layout.revealedStep, workspace.lesson()) == workspace.lesson()) return;
  ringControls({});
  if (workspace.lesson()) revealStep(layout, stepAt(*workspace.lesson()));
}

void drawLessonCard(WorkspaceLink workspace, Layout& layout, ImVec2 from, ImVec2 to) {
  if (!workspace->lesson()) return;
  const LessonPlace place = *workspace->lesson();
  const LessonStep& step = stepAt(place);
  const std::optional<LessonPlace> before = stepBeside(place, false);
  const std::optional<LessonPlace> after = stepBeside(place, true);
  beginBand("lesson", from, to, {em(1), em(0.7F)});
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  {
    const UsingFace face(Face::Large);
    text(step.title);
    nameControl(step.title);
  }
  if (!isNarrow(to.x - from.x)) {
    ImGui::SameLine(0, em(1));
    ImGui::AlignTextToFramePadding();
    const Lesson& lesson = *place.lesson;
    Gui::requireGlyphs(lesson.title);
    ImGui::TextDisabled("%s, %zu of %zu", lesson.title.c_str(), place.step + 1,
                        lesson.steps.size());
    ImGui::SameLine(right - em(17));
  }
  if (rowButton(0, 4, "Again", "Set this step up afresh")) workspace.send(cmd::GoToLesson{place});
  if (rowButton(1, 4, "Back", "", {.enabled = before.has_value()}) && before) {
    workspace.send(cmd::GoToLesson{*before});
  }
  if (rowButton(2, 4, "Next", "", {0, true, after.has_value()}) && after) {
    workspace.send(cmd::GoToLesson{*after});
  }
  if (rowButton(3, 4, "End", "Leave the lesson, and keep the cells")) {
    workspace.send(cmd::EndLesson{});
  }
  wrappedText(step.text);
  if (!step.question.empty()) {
    const UsingFace face(Face::Strong);
    wrappedText(step.question, warningColour());
  }
  drawShowButtons(layout, step);
  ImGui::End();
}

void drawLessonMenu(WorkspaceLink workspace, Layout& layout) {
  if (!Gui::isForFingers()) {
    const float tallest = std::max(ImGui::GetIO().DisplaySize.y - em(4), em(8));
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, tallest});
  }
  if (!beginList("##lessons", "Lessons", ImGuiComboFlags_NoArrowButton)) {
    tooltip("A guided tour, for a class or for yourself");
    return;
  }
  const std::vector<SharedLesson> lessons = workspace->session().lessons.all();
  drawContinuation(workspace, lessons);
  for (const SharedLesson& lesson : lessons) drawStepsOf(workspace, lesson);
  heading("Your own");
  if (listItem("Open a lesson…", false)) {
    layout.fileRequest = requestToOpen();
    layout.fileRequest->title = "Open a lesson";
  }
  if (workspace->lesson() && !workspace->lesson()->lesson->source.empty()) {
    if (layout.page && listItem("Copy a link to this lesson", false)) {
      workspace.send(cmd::CopyLessonLink{layout.page->address});
    }
    if (listItem("Take this lesson off the list", false)) workspace.send(cmd::ForgetLesson{});
  }
  ImGui::EndCombo();
}

}  // namespace lifescope
