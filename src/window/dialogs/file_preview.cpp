#include "window/dialogs/file_preview.h"

#include "app/notes/comment_text.h"
#include "life/core/count_text.h"
#include "life/core/text.h"
#include "life/rules/named_rules.h"
#include "life/rules/rule_text.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

void drawFacts(const FilePreview& preview, const std::filesystem::path& file) {
  const Description& description = preview.metadata.description;
  {
    const UsingFace face(Face::Strong);
    wrappedText(description.name.empty() ? printable(file.filename().string())
                                         : capitalised(description.name));
  }
  if (!description.author.empty()) hint("By " + description.author);
  if (preview.population > 0) {
    const std::string size =
        fmt::format("{} × {}, {}", withCommas(preview.bounds.width),
                    withCommas(preview.bounds.height), countOf(preview.population, "cell"));
    wrappedText(size);
    nameControl(size);
  }
  const NamedRule* named = findNamedRule(preview.metadata.rule);
  const std::string rule =
      excerpt(preview.metadata.rule.text()) + topologySuffix(preview.metadata.topology);
  wrappedText(named == nullptr || named->name == rule ? rule
                                                      : fmt::format("{}, {}", named->name, rule));
  wrappedText(commentsToRead(description), ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

}  // namespace

void drawFilePreview(const std::optional<FilePreview>& preview, const std::filesystem::path& file,
                     float height, const Theme& theme) {
  ImGui::BeginChild("preview", {ImGui::GetContentRegionAvail().x, height});
  const ImVec2 size{ImGui::GetContentRegionAvail().x, std::floor(height / 2)};
  drawThumbnail(preview ? preview->sketch.squares : std::span<const Point>(),
                ImGui::GetCursorScreenPos(), size, theme);
  ImGui::Dummy(size);
  ImGui::BeginChild("facts");
  if (!preview) {
    hint(file.empty() ? "Click a file, or reach it with the arrow keys, to see it here."
                      : "Reading…");
  } else if (!preview->problem.empty()) {
    wrappedText(asSentence(preview->problem), errorColour());
  } else {
    drawFacts(*preview, file);
  }
  ImGui::EndChild();
  ImGui::EndChild();
}

}  // namespace lifescope
