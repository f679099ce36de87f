#include "app/explorer/rule_explorer.h"

#include "life/formats/rule_search.h"

namespace lifescope {

void RuleExplorer::open(const Rule& present) {
  isOpen_ = true;
  noteRule(present);
}

void RuleExplorer::close() {
  isOpen_ = false;
  finding_.reset();
  listed_.reset();
  sheet.setRules({});
}

Grain RuleExplorer::grainFor(const Rule& rule) const {
  const LifeLikeRule* base = rule.lifeLikeBase();
  if (base == nullptr) return Grain::Counts;
  // Hexagonal letters have no notation that Golly reads, so they are not offered unasked.
  const bool offersLetters = choices.usesLetters && base->neighbourhood() == Neighbourhood::Moore;
  return offersLetters || !base->counts() ? Grain::Letters : Grain::Counts;
}

void RuleExplorer::noteRule(const Rule& rule) {
  constexpr std::size_t kMostTried = 500;
  if (!tried_.empty() && tried_[place_] == rule) return;
  if (std::ranges::find(tried_, rule) == tried_.end()) {
    tried_.push_back(rule);
    if (tried_.size() > kMostTried) tried_.erase(tried_.begin());
  }
  place_ = std::ranges::find(tried_, rule) - tried_.begin();
}

const Rule* RuleExplorer::triedAfter(int steps) const {
  const std::ptrdiff_t place = static_cast<std::ptrdiff_t>(place_) + steps;
  return place >= 0 && place < std::ssize(tried_) ? &tried_[place] : nullptr;
}

void RuleExplorer::findRange(std::string subject, Task<RuleRange> task, Threads threads) {
  forgetRange();
  subject_ = std::move(subject);
  finding_ = std::make_unique<Job<RuleRange>>(std::move(task), threads);
}

void RuleExplorer::forgetRange() {
  finding_.reset();
  found_.reset();
}

std::vector<RuleVariant> RuleExplorer::rulesFor(const Listed& listed,
                                                const RuleLookup& lookup) const {
  std::vector<RuleVariant> rules;
  switch (listed.choices.page) {
    case ExplorerChoices::Page::Neighbours:
      rules = neighboursOf(listed.rule, grainFor(listed.rule));
      if (!rules.empty()) rules.insert(rules.begin(), {listed.rule, ""});
      break;
    case ExplorerChoices::Page::Favourites:
      for (const std::string& text : listed.favourites) {
        try {
          rules.push_back({parseRule(text, lookup), ""});
        } catch (const InputError&) {
          continue;  // Its rule file has gone. It stays a favourite, in case that comes back.
        }
      }
      break;
    case ExplorerChoices::Page::Tried:
      for (const Rule& rule : tried_) rules.push_back({rule, ""});
      std::ranges::reverse(rules);
      break;
    case ExplorerChoices::Page::Transitions:
      break;
  }
  return rules;
}

bool RuleExplorer::work(const Rule& present, const Settings& settings,
                        const std::vector<std::filesystem::path>& ruleFolders, double now,
                        Deadline deadline) {
  if (!isOpen_) return false;
  noteRule(present);
  const Listed wanted{present, choices, settings.favouriteRules};
  bool changed = listed_ != wanted;
  if (changed) {
    listed_ = wanted;
    sheet.setRules(rulesFor(wanted, lookupIn(ruleFolders)));
  }
  try {
    changed = sheet.work(now, deadline) || changed;
  } catch (...) {
    sheet.setRules({});  // Otherwise the sheet would fail in every frame.
    throw;
  }
  if (!finding_ || !finding_->work(deadline)) return changed;
  const std::unique_ptr<Job<RuleRange>> ended = std::move(finding_);
  found_ = {subject_, ended->finish()};
  return true;
}

double RuleExplorer::secondsUntilWork() const {
  constexpr double kSecondsBetweenLooks = 0.03;
  if (!isOpen_) return std::numeric_limits<double>::infinity();
  if (!finding_) return sheet.secondsUntilWork();
  return finding_->needsTime() ? 0 : std::min(kSecondsBetweenLooks, sheet.secondsUntilWork());
}

}  // namespace lifescope
