#include "app/notices.h"

#include "life/core/text.h"

namespace lifescope {
namespace {

double secondsToShow(const Notice& notice) {
  constexpr double kLettersPerSecond = 15;
  const bool matters = notice.tone >= Notice::Tone::Warning || notice.offer;
  return (matters ? 23 : 3) + static_cast<double>(notice.text.size()) / kLettersPerSecond;
}

}  // namespace

std::string Remedy::text() const {
  return message.empty() ? "" : asSentence(message) + (advice.empty() ? "" : " " + advice);
}

void Notices::showError(const Remedy& remedy) {
  logError_(remedy.message);
  add({Notice::Tone::Error, remedy.text(), remedy.offer});
}

void Notices::add(Notice notice) {
  constexpr std::size_t kMostNotices = 4;
  dismiss(notice.text);
  shown_.push_back(std::move(notice));
  if (shown_.size() > kMostNotices) shown_.pop_front();
}

void Notices::warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) add({Notice::Tone::Warning, asSentence(warning)});
}

void Notices::dismiss(const std::string& text) {
  std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
}

void Notices::dismissErrorsIn(const std::string& fileName) {
  const std::string name = lowerCase(fileName) + ':';
  std::erase_if(shown_, [&](const Notice& notice) {
    const std::string text = lowerCase(notice.text);
    return notice.tone == Notice::Tone::Error &&
           (text.starts_with(name) || text.find('/' + name) != std::string::npos);
  });
}

void Notices::dismissErrors() {
  std::erase_if(shown_, [](const Notice& notice) { return notice.tone == Notice::Tone::Error; });
}

void Notices::withdrawOffers() {
  std::erase_if(shown_, [](const Notice& notice) { return notice.offer.has_value(); });
}

bool Notices::age(double now) {
  bool hasNew = false;
  for (Notice& notice : shown_) {
    hasNew = hasNew || !notice.shownAt;
    notice.shownAt = notice.shownAt.value_or(now);
  }
  const auto isOld = [&](const Notice& notice) {
    return now - notice.shownAt.value_or(now) > secondsToShow(notice);
  };
  return std::erase_if(shown_, isOld) > 0 || hasNew;
}

}  // namespace lifescope
