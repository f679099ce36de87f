// Commands that go through a lesson.
#pragma once

#include "app/command.h"
#include "app/sources/lessons.h"

namespace lifescope {
namespace cmd {

/// Sets up the step's world. What was there is kept, as when a file is opened. If the lesson's tab
/// is beside another, it is shown alone again.
struct GoToLesson {
  LessonPlace place;
  Task<> run(Session& session) const;
};

/// Shows the step's whole grid, or on the plane its pattern.
struct FrameLesson {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(const World& world, Navigator& navigator);
};

/// Leaves the lesson, and keeps its world.
struct EndLesson {
  static void run(Session& session);
};

/// Takes the present lesson, which is a teacher's own, off the menu, and leaves it.
struct ForgetLesson {
  static void run(Session& session);
};

/// Copies `address` with a fragment that holds the present lesson, which is a teacher's own.
struct CopyLessonLink {
  std::string address;
  Task<> run(Session& session) const;
};

}  // namespace cmd

/// Adds a teacher's lesson to the menu, and starts it at the step where it was left. `name` stands
/// in its errors.
Task<> openLesson(Document& document, Session& session, std::string text, std::string name);
/// The step at which a lesson was left, if it has been begun.
std::optional<LessonPlace> placeLeftIn(const SharedLesson& lesson, const Settings& settings);

}  // namespace lifescope
