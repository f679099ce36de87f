#include "app/gallery.h"

#include "life/core/text.h"
#include "life/io/byte_sink.h"
#include "life/io/digest.h"
#include "life/platform/platform.h"
#include "life/search/hauls/haul_report.h"
#include "life/search/hauls/haul_text.h"

namespace lifescope {
namespace {

constexpr double kExhibitGenerationsPerSecond = 6;

/// What stands for a rule in the names of its hauls. The rule's own text may be too long, or differ
/// from another's only in case.
std::string galleryKeyOf(const LifeLikeRule& rule) { return md5Hex(rule.text()).substr(0, 12); }

Task<> writeOwnHaul(std::filesystem::path folder, Haul haul) {
  std::error_code shownByTheSink;
  std::filesystem::create_directories(folder, shownByTheSink);
  FileSink file(folder / fmt::format("{}-{}-{}.txt", galleryKeyOf(haul.rule), haul.symmetry->name,
                                     haul.soups.byRoot().begin()->first));
  file.write(haulText(haul));
  file.commit();
  co_return;
}

}  // namespace

std::vector<std::pair<std::filesystem::path, std::string>> Gallery::filesOf(
    const LifeLikeRule& rule) const {
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  if (!folder_) return files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(*folder_, absent)) {
    const std::string stem = entry.path().stem().string();
    const std::vector<std::string_view> parts = split(stem, "-");
    if (parts.size() == 3 && parts[0] == galleryKeyOf(rule) && entry.path().extension() == ".txt") {
      files.emplace_back(entry.path(), parts[1]);
    }
  }
  std::ranges::sort(files, std::greater{},
                    [&](const auto& file) { return last_write_time(file.first, absent); });
  return files;
}

Task<> Gallery::start(LifeLikeRule rule, const SoupSymmetry* symmetry, Notices& notices) {
  pause();
  const bool isSameRule = exhibits_ && rule == sum_.rule;
  if (!isSameRule || (symmetry != nullptr && symmetry != sum_.symmetry)) {
    saveNow();
    const auto files = filesOf(rule);
    for (const SoupSymmetry& each : soupSymmetries()) {
      if (symmetry == nullptr && (files.empty() || each.name == files[0].second)) symmetry = &each;
    }
    const SoupFamily family{rule, symmetry != nullptr ? symmetry : soupSymmetries().data(),
                            randomRoot()};
    Haul sum = family.emptyHaul();
    for (const auto& [path, name] : files) {
      co_await Progress("Reading earlier finds");
      try {
        if (name == family.symmetry->name) sum.add(readHaul(openFile(path), path.string()).haul);
      } catch (const InputError& error) {
        notices.warn({fmt::format("some earlier finds are left out: {}", error.what())});
      }
    }
    sum_ = std::move(sum);
    own_ = family.emptyHaul();
    savedSoups_ = 0;
  }
  const SearchPlan plan{.rule = rule,
                        .symmetry = own_.symmetry,
                        .root = own_.soups.byRoot().begin()->first,
                        .soups = {0, kMostSoups},
                        // One core is left to the window.
                        .threads = std::max(usableCores(), 2U) - 1,
                        .threading = threads_};
  search_ = std::make_unique<SoupSearch>(plan, own_);
  isOpen_ = true;
  listExhibits();
}

void Gallery::pause() {
  if (!search_) return;
  search_.reset();
  rate_ = 0;
  listExhibits();
}

void Gallery::close() {
  pause();
  isOpen_ = false;
}

bool Gallery::work(double now, Deadline deadline) {
  constexpr double kSecondsBetweenLists = 0.5;
  constexpr double kSecondsBetweenSaves = 3;
  if (saving_ && saving_->work(deadline)) std::exchange(saving_, nullptr)->finish();
  if (!saving_ && now >= savedAt_ + kSecondsBetweenSaves) {
    savedAt_ = now;
    startSaving();
  }
  if (search_) {
    // A search that throws is not tried again.
    std::unique_ptr<SoupSearch> search = std::move(search_);
    const bool hasEnded =
        search->work(search->needsTime() ? deadline : Deadline(), [&](const Haul& batch) {
          own_.add(batch);
          sum_.add(batch);
        });
    sum_.isExplosive = own_.isExplosive = search->haul().isExplosive;
    if (!hasEnded) search_ = std::move(search);
    if (hasEnded || now >= listedAt_ + kSecondsBetweenLists) {
      rate_ = static_cast<double>(sum_.soups.count() - listedSoups_) /
              std::max(now - listedAt_, kSecondsBetweenLists);
      listedAt_ = now;
      listExhibits();
    }
  }
  const auto beat = static_cast<std::int64_t>(now * kExhibitGenerationsPerSecond);
  return std::exchange(beat_, beat) != beat && isOpen_;
}

double Gallery::secondsUntilWork() const {
  if ((search_ && search_->needsTime()) || (saving_ && saving_->needsTime())) return 0;
  return isOpen_ ? 0.25 / kExhibitGenerationsPerSecond : 1;
}

void Gallery::startSaving() {
  if (!folder_ || own_.soups.count() == savedSoups_) return;
  savedSoups_ = own_.soups.count();
  saving_ = std::make_unique<Job<>>(writeOwnHaul(*folder_, own_), threads_);
}

void Gallery::saveNow() {
  if (saving_) std::exchange(saving_, nullptr)->finish();
  startSaving();
  if (saving_) std::exchange(saving_, nullptr)->finish();
}

void Gallery::listExhibits() {
  auto exhibits = std::make_shared<std::vector<Exhibit>>();
  for (const Haul::Entry* entry : sum_.commonestFirst()) {
    const auto& [apgcode, tally] = *entry;
    exhibits->push_back({apgcode, objectName(sum_, apgcode), tally.count,
                         tally.samples.empty() ? "" : sum_.nameOf(tally.samples[0])});
  }
  // Among equals, what grows or moves comes before what stands still.
  const auto orderOf = [](const Exhibit& exhibit) {
    return std::pair(exhibit.count, exhibit.apgcode.starts_with("xs"));
  };
  std::ranges::stable_sort(*exhibits, {}, orderOf);
  exhibits_ = std::move(exhibits);
  listedSoups_ = sum_.soups.count();
}

}  // namespace lifescope
