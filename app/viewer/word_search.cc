#include "viewer/word_search.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <algorithm>
#include <array>

namespace lifescope::viewer {
namespace {

// So that "eater 2" is the name of eater2.rle and of eater-2.rle too.
QString LettersAndDigits(QString text) {
  return text.removeIf([](QChar c) { return !c.isLetterOrNumber(); }).toLower();
}

}  // namespace

std::vector<int> RankedMatches(const QString& query, int count,
                               const std::function<Searchable(int)>& item) {
  const QString phrase = query.simplified();
  const QStringList words = phrase.split(' ', Qt::SkipEmptyParts);
  const auto has_all = [&](const QString& text) {
    return std::ranges::all_of(
        words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
  };
  const QString wanted = LettersAndDigits(phrase);
  // The last word of a name says what the thing is, as in "Gosper glider gun".
  const QRegularExpression at_an_end(
      QString(R"(^%1\b|\b%1$)").arg(QRegularExpression::escape(phrase)),
      QRegularExpression::CaseInsensitiveOption);
  std::vector<std::tuple<ptrdiff_t, int, int>> ranked;
  for (int i = 0; i < count; ++i) {
    const auto [name, kind, description, seniority] = item(i);
    if (!has_all(name + " " + kind + " " + description)) continue;
    const QString plain = LettersAndDigits(name);
    const std::array tests = {wanted.isEmpty() || plain == wanted,
                              name.contains(at_an_end),
                              plain.startsWith(wanted),
                              name.contains(phrase, Qt::CaseInsensitive),
                              has_all(name),
                              kind.contains(phrase, Qt::CaseInsensitive),
                              description.contains(phrase, Qt::CaseInsensitive),
                              has_all(name + " " + kind)};
    ranked.emplace_back(std::ranges::find(tests, true) - tests.begin(), seniority, i);
  }
  std::ranges::sort(ranked);
  std::vector<int> numbers(ranked.size());
  std::ranges::transform(ranked, numbers.begin(), [](const auto& one) { return std::get<2>(one); });
  return numbers;
}

bool WalksList(const QEvent& event) {
  if (event.type() != QEvent::KeyPress) return false;
  const int key = static_cast<const QKeyEvent&>(event).key();
  return key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
         key == Qt::Key_PageDown;
}

}  // namespace lifescope::viewer
