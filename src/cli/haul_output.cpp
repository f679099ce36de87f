#include "cli/haul_output.h"

#include "cli/console.h"
#include "cli/outputs.h"
#include "life/core/text.h"
#include "life/io/output_name.h"
#include "life/platform/platform.h"
#include "life/search/hauls/haul_report.h"
#include "life/search/hauls/haul_text.h"

namespace lifescope {
namespace {

std::string haulHeading(const Haul& haul, std::optional<double> seconds) {
  const SoupRanges::ByRoot& roots = haul.soups.byRoot();
  return fmt::format("{} soups of {} in {}, from {}, left {} objects of {} kinds{}\n",
                     withCommas(haul.soups.count()), haul.rule.text(), haul.symmetry->name,
                     roots.size() == 1 ? "the root " + roots.begin()->first
                                       : fmt::format("{} roots", roots.size()),
                     withCommas(haul.objectCount()), withCommas(haul.objects.size()),
                     seconds ? fmt::format(" in {:.1f} s", *seconds) : "");
}

std::string haulObjectsTable(const Haul& haul) {
  if (haul.objects.empty()) return "";
  constexpr std::string_view kRow = "{:>14}  {:<44}  {}\n";
  std::string text = '\n' + fmt::format(kRow, "count", "object", "first soup");
  for (const Haul::Entry* entry : haul.commonestFirst()) {
    const auto& [apgcode, tally] = *entry;
    text += fmt::format(kRow, withCommas(tally.count), objectLabel(haul, apgcode),
                        tally.samples.empty() ? "" : haul.nameOf(tally.samples[0]));
  }
  return text;
}

std::string haulLifespansTable(const Haul& haul) {
  const std::uint64_t most = std::ranges::max(haul.lifespans);
  if (most == 0) return "";
  std::size_t bins = haul.lifespans.size();
  while (haul.lifespans[bins - 1] == 0) --bins;
  std::string text = fmt::format("\n{:>14}  {:>14}\n", "lifespan up to", "soups");
  for (std::size_t bin = 0; bin < bins; ++bin) {
    constexpr std::uint64_t kWidth = 40;
    text += fmt::format("{:>14}  {:>14}  |{}\n", withCommas(kLifespanBins[bin]),
                        withCommas(haul.lifespans[bin]),
                        std::string((haul.lifespans[bin] * kWidth + most - 1) / most, '#'));
  }
  text += fmt::format("\n{:>14}  longest-lived soups\n", "lifespan");
  for (const LongLivedSoup& entry : exactLongestLived(haul)) {
    text += fmt::format("{:>14}  {}\n", withCommas(entry.lifespan), haul.nameOf(entry.soup));
  }
  return text;
}

std::string haulUnsettledTable(const Haul& haul) {
  if (haul.unsettled.empty()) return "";
  std::string text = fmt::format("\n{:>14}  unsettled soups, whose objects are not counted: {}\n",
                                 "cut off by", withCommas(haul.unsettled.size()));
  for (const auto& [soup, end] : haul.unsettled) {
    text += fmt::format("{:>14}  {}\n", boundName(end), haul.nameOf(soup));
  }
  return text;
}

}  // namespace

void HaulOutput::declare(Syntax& syntax) {
  syntax.file("-o,--output", path_,
              "Write a haul as apgsearch does, or .csv or .json; - is standard output");
}

void HaulOutput::check(bool asJson) {
  asJson_ = asJson;
  printsTable_ = checkOutputs({{"-o", &path_}}, asJson);
  const OutputName name = outputNameOf(path_);
  extension_ = mayHoldHaul(name) ? "" : name.extension;
  if (!extension_.empty() && extension_ != ".csv" && extension_ != ".json") {
    throw InputError(
        "-o: a census cannot be written as {}; use .txt or .haul for a haul, .csv or .json",
        extension_);
  }
  // A pipe would close if it were opened only to try it.
  if (!isSpecialFile(path_) || std::filesystem::is_directory(path_)) openOutput(path_);
}

bool HaulOutput::canResume() const {
  return !path_.empty() && path_ != "-" && extension_.empty() && !isSpecialFile(path_);
}

void HaulOutput::protectUnfinished() const {
  std::error_code unknown;
  if (!canResume() || !std::filesystem::exists(path_, unknown)) return;
  try {
    if (!readHaul(openFile(path_), path_).plan) return;
  } catch (const InputError&) {
    return;  // It is some other file, which -o replaces as in every command.
  }
  throw InputError("{} holds an unfinished search; go on with search --resume, or delete it",
                   printable(path_));
}

void HaulOutput::write(const Haul& haul, const std::optional<SoupRange>& plan,
                       std::optional<double> seconds) const {
  if (path_.empty()) return;
  const std::string text = extension_ == ".json"  ? jsonText(haulJson(haul, seconds)) + '\n'
                           : extension_ == ".csv" ? haulCsv(haul)
                                                  : haulText(haul, plan);
  const auto file = openOutput(path_);
  file->write(text);
  file->commit();
}

void HaulOutput::report(const Haul& haul, const std::optional<SoupRange>& plan,
                        std::optional<double> seconds) const {
  write(haul, plan, seconds);
  if (asJson_) printJson(haulJson(haul, seconds));
  if (!printsTable_) return;
  printResult(
      haulHeading(haul, seconds) + haulObjectsTable(haul) + haulLifespansTable(haul) +
      haulUnsettledTable(haul) +
      (haul.isExplosive ? fmt::format("\n{} is an explosive rule\n", haul.rule.text()) : ""));
}

std::string objectLabel(const Haul& haul, const std::string& apgcode) {
  const std::string name = objectName(haul, apgcode);
  return name.empty() ? apgcode : fmt::format("{} ({})", apgcode, name);
}

}  // namespace lifescope
