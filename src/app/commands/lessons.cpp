#include "app/commands/lessons.h"

#include "app/commands/comparing.h"
#include "app/commands/files.h"
#include "app/commands/tabs.h"
#include "app/session.h"
#include "app/sources/lesson_reader.h"
#include "app/sources/link.h"
#include "life/core/find.h"

namespace lifescope {

namespace {

Task<> setUpStep(LessonPlace place, Document& document, Settings& settings, Notices& notices) {
  const LessonStep& step = stepAt(place);
  Snapshot start = co_await step.world();
  co_await replaceWork(document, notices, std::move(start));
  document.openedRevision = document.world().revision();
  document.lesson = place;
  notices.dismissAll();
  settings.noteLessonStep(place.lesson->title, place.step);
  document.presentation.end(settings);
  document.hiddenPace = {step.speed};
  settings.setPace(document.hiddenPace);
  settings.keepsDoubling = false;
  settings.neighbourCounts = step.showsCounts;
  if (step.pattern.empty()) settings.density = step.density;
  document.editor.cursor = step.marked;
  const auto* tool = findIn(kToolNames, step.tool);
  document.editor.tool = tool == nullptr ? Tool::Move : static_cast<Tool>(tool - kToolNames.data());
  cmd::FrameLesson::run(document.world(), document.navigator);
  if (step.plays) document.play();
}

}  // namespace

Task<> cmd::GoToLesson::run(Session& session) const {
  const ShowTab show{session.lessonTab()};
  co_await show.run(session);
  if (session.comparison() != nullptr) StopComparing::run(session);
  co_await setUpStep(place, session.document(), session.settings, session.notices);
}

void cmd::FrameLesson::run(const World& world, Navigator& navigator) {
  const Topology& topology = world.metadata().topology;
  if (topology.isBounded()) {
    navigator.fitGrid(topology.extent());
  } else {
    navigator.fit(world, true);
  }
}

void cmd::EndLesson::run(Session& session) {
  Document& document = *session.documents[session.lessonTab()];
  if (document.lesson && stepAt(*document.lesson).showsCounts) {
    session.settings.neighbourCounts = false;
  }
  document.editor.tool = Tool::Move;
  document.editor.cursor.reset();
  document.lesson.reset();
}

void cmd::ForgetLesson::run(Session& session) {
  const Document& document = *session.documents[session.lessonTab()];
  if (!document.lesson) return;
  session.lessons.remove(document.lesson->lesson->title);
  EndLesson::run(session);
}

Task<> cmd::CopyLessonLink::run(Session& session) const {
  const Document& document = *session.documents[session.lessonTab()];
  if (!document.lesson) co_return;
  const Link link{.pattern = {}, .lesson = document.lesson->lesson->source};
  std::string whole = address + "#" + link.fragment();
  co_await session.clipboard.copy(std::move(whole));
  session.notices.say("Copied a link that holds this lesson.");
}

std::optional<LessonPlace> placeLeftIn(const SharedLesson& lesson, const Settings& settings) {
  for (const auto& [title, step] : settings.lessonSteps) {
    if (title == lesson->title) {
      return LessonPlace{lesson, std::min(step, lesson->steps.size() - 1)};
    }
  }
  return std::nullopt;
}

Task<> openLesson(Document& document, Session& session, std::string text, std::string name) {
  const SharedLesson lesson = co_await readAndCheckLesson(std::move(text), std::move(name));
  const LessonPlace place = placeLeftIn(lesson, session.settings).value_or(LessonPlace{lesson});
  const Pace ofShownTab = session.settings.pace();
  co_await setUpStep(place, document, session.settings, session.notices);
  if (&document != &session.document()) session.settings.setPace(ofShownTab);
  try {
    session.lessons.add(lesson);
  } catch (const MachineError& error) {
    session.notices.showError({fmt::format("the lesson will not be kept: {}", error.what())});
  }
}

}  // namespace lifescope
