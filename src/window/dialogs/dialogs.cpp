#include "window/dialogs/dialogs.h"

#include <cmath>

#include "app/commands/notices.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {

void drawQuestion(WorkspaceLink workspace) {
  const std::optional<Question> question = workspace->question();
  if (!beginDialog("question", question ? question->title : "", question.has_value(), em(30)) ||
      !question) {
    return;
  }
  wrappedText(question->text);
  ImGui::Dummy({0, em(0.2F)});
  const int buttons = question->other ? 3 : 2;
  bool refused = rowButton(0, buttons, "Cancel", "");
  if (question->other && rowButton(1, buttons, question->other->label, "")) {
    workspace.send(question->other->command);
    refused = true;
  }
  const bool accepted =
      rowButton(buttons - 1, buttons, question->yes.label, "", {.highlighted = true});
  if (accepted || refused) answerQuestion(workspace, accepted);
  ImGui::EndPopup();
}

void answerQuestion(WorkspaceLink workspace, bool isYes) {
  const Command yes = workspace->question().value().yes.command;
  workspace.send(cmd::CloseQuestion{});
  if (isYes) workspace.send(yes);
}

bool drawProgress(const std::string& id, const Progress& progress, ImVec2 place) {
  const double done = progress.done;
  beginFloating(id, place, {0.5F, 1});
  ImGui::AlignTextToFramePadding();
  text(progress.activity);
  nameControl(progress.activity);
  ImGui::SameLine();
  const auto sweeping = static_cast<float>(std::fmod(ImGui::GetTime() / 2, 1.0));
  ImGui::ProgressBar(done < 0 ? sweeping : static_cast<float>(done),
                     {std::min(em(10), ImGui::GetIO().DisplaySize.x / 6), 0},
                     done < 0 ? "" : nullptr);
  ImGui::SameLine();
  const bool cancelled = button("Cancel", "");
  ImGui::End();
  return cancelled;
}

}  // namespace lifescope
