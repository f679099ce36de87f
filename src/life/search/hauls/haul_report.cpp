#include "life/search/hauls/haul_report.h"

#include <fmt/ranges.h>

#include "life/analysis/objects/names.h"
#include "life/search/hauls/haul_text.h"
#include "life/search/running/soup_runner.h"

namespace lifescope {
namespace {

std::vector<std::string> namesOfSoups(const Haul& haul, const std::vector<SoupId>& soups) {
  std::vector<std::string> names;
  names.reserve(soups.size());
  for (const SoupId& soup : soups) names.push_back(haul.nameOf(soup));
  return names;
}

}  // namespace

std::vector<LongLivedSoup> exactLongestLived(const Haul& haul) {
  std::vector<LongLivedSoup> list = haul.longestLived;
  for (LongLivedSoup& entry : list) {
    const SoupRows soup = soupRows(*haul.symmetry, entry.soup.text());
    entry.lifespan = exactLifespan(haul.rule, soup).value_or(entry.lifespan);
  }
  std::sort(list.begin(), list.end());
  return list;
}

std::string objectName(const Haul& haul, const std::string& apgcode) {
  // A growth code says nothing of shape, so it has its name only in Life.
  if (haul.rule == LifeLikeRule::life()) {
    if (apgcode == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac") {
      return "block-laying switch engine";
    }
    if (apgcode == "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") {
      return "glider-producing switch engine";
    }
  }
  return nameOfApgcode(apgcode);
}

Json haulJson(const Haul& haul, std::optional<double> seconds) {
  Json ranges = Json::array();
  for (const auto& [root, held] : haul.soups.byRoot()) {
    for (const SoupRange range : held) {
      ranges.push_back({{"root", root}, {"first", range.first}, {"soups", range.count}});
    }
  }
  Json objects = Json::array();
  for (const Haul::Entry* entry : haul.commonestFirst()) {
    objects.push_back({{"apgcode", entry->first},
                       {"name", jsonOrNull(objectName(haul, entry->first))},
                       {"count", entry->second.count},
                       {"samples", namesOfSoups(haul, entry->second.samples)}});
  }
  Json unsettled = Json::array();
  for (const auto& [soup, end] : haul.unsettled) {
    unsettled.push_back(
        {{"soup", haul.nameOf(soup)}, {"index", soup.index}, {"bound", boundName(end)}});
  }
  Json longest = Json::array();
  for (const LongLivedSoup& entry : exactLongestLived(haul)) {
    longest.push_back({{"soup", haul.nameOf(entry.soup)},
                       {"index", entry.soup.index},
                       {"lifespan", entry.lifespan}});
  }
  Json lifespans = Json::array();
  for (std::size_t bin = 0; bin < kLifespanBins.size(); ++bin) {
    lifespans.push_back({{"up_to", kLifespanBins[bin]}, {"soups", haul.lifespans[bin]}});
  }
  return {{"root", haul.soups.byRoot().begin()->first},
          {"rule", haul.rule.text()},
          {"symmetry", haul.symmetry->name},
          {"soups", haul.soups.count()},
          {"ranges", std::move(ranges)},
          {"objects", std::move(objects)},
          {"unsettled", std::move(unsettled)},
          {"explosive", haul.isExplosive},
          {"longest_lived", longest},
          {"lifespans", lifespans},
          {"seconds", jsonOrNull(seconds)}};
}

std::string haulCsv(const Haul& haul) {
  std::string text = "apgcode,name,count,samples\n";
  const auto addRow = [&](std::string_view apgcode, std::string_view name,
                          const ObjectTally& tally) {
    text += fmt::format("{},\"{}\",{},{}\n", apgcode, name, tally.count,
                        fmt::join(namesOfSoups(haul, tally.samples), " "));
  };
  for (const Haul::Entry* entry : haul.commonestFirst()) {
    addRow(entry->first, objectName(haul, entry->first), entry->second);
  }
  std::map<SoupEnd, ObjectTally> cutOff;
  for (const auto& [soup, end] : haul.unsettled) {
    ++cutOff[end].count;
    cutOff[end].samples.push_back(soup);
  }
  for (const auto& [end, tally] : cutOff) {
    addRow("", fmt::format("unsettled: {}", boundName(end)), tally);
  }
  return text;
}

}  // namespace lifescope
