// Soup searches. A haul crosses to Python, and from one process to another, as its text.
#include "life/search/search.h"

#include "life/io/byte_sink.h"
#include "life/io/output_name.h"
#include "life/search/hauls/haul_report.h"
#include "life/search/hauls/haul_text.h"
#include "python/bindings/opening.h"
#include "python/bindings/runner.h"

namespace lifescope::python {
namespace {

/// Checks a search's arguments, and gives the rule in a notation that needs no file.
std::string checkSearch(const OpenOptions& options, const std::string& symmetry,
                        const std::string& root) {
  const RuleAndGrid given = ruleOf(options).value_or(RuleAndGrid{});
  if (given.topology) throw InputError("rule: soups run on the plane, so it takes no grid");
  blaming("symmetry", [&] { symmetryNamed(symmetry); });
  blaming("root", [&] { checkSoupRoot(root); });
  return blaming("rule", [&] { return searchableRule(given.rule).text(); });
}

void searchRange(Haul& sum, const std::string& rule, const std::string& symmetry, std::string root,
                 std::uint64_t first, std::uint64_t count, unsigned threads, bool stopsIfExplosive,
                 nb::handle progress) {
  const SearchPlan plan{.rule = parseRule(rule),
                        .symmetry = &symmetryNamed(symmetry),
                        .root = std::move(root),
                        .soups = {first, count},
                        .threads = threads,
                        .threading = threads == 1 ? Threads::None : Threads::Allowed,
                        .stopsIfExplosive = stopsIfExplosive};
  Runner().finish(searchInto(sum, plan), progress);
}

void addHaulText(Haul& sum, const std::string& text) {
  Haul part = readHaul(openMemory(text), "the haul").haul;
  if (sum.soups.count() == 0) {
    sum = std::move(part);
  } else {
    sum.add(part);
  }
}

void writeText(const std::filesystem::path& path, const std::string& text) {
  if (!mayHoldHaul(outputNameOf(path))) {
    throw InputError("path: a haul is plain text, so name it .txt or .haul, with .gz to pack it");
  }
  const auto file = openSink(path);
  file->write(text);
  file->commit();
}

}  // namespace

void bindSearch(nb::module_& module) {
  nb::class_<Haul>(module, "Haul")
      .def(nb::init())
      .def_prop_ro("soups", [](const Haul& haul) { return haul.soups.count(); })
      .def_ro("explosive", &Haul::isExplosive)
      .def("search", searchRange)
      .def("add", addHaulText)
      .def("text", [](const Haul& haul) { return haulText(haul); })
      .def("json", [](const Haul& haul, double seconds) {
        const Slice slice;
        return jsonText(haulJson(haul, seconds));
      });
  module.attr("MOST_SOUPS") = kMostSoups;
  module.attr("TRIAL_SOUPS") = kTrialSoups;
  module.def("check_search", checkSearch).def("random_root", randomRoot).def("write", writeText);
}

}  // namespace lifescope::python
