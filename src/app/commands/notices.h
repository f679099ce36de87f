// Commands for notices and questions. To accept an offer, send its own command.
#pragma once

#include "app/workspace_parts.h"

namespace lifescope::cmd {

struct DismissNotice {
  std::string text;
  void actAtOnce(WorkspaceParts& parts) const { parts.notices.dismiss(text); }
};

struct Say {
  std::string text;
  void actAtOnce(WorkspaceParts& parts) const { parts.notices.say(text); }
};

struct Ask {
  Question question;
  void actAtOnce(WorkspaceParts& parts) const { parts.question = question; }
};

struct CloseQuestion {
  static void actAtOnce(WorkspaceParts& parts) { parts.question.reset(); }
};

}  // namespace lifescope::cmd
