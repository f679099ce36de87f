#pragma once

#include <memory>
#include <string>

#include "life/rules/file/transition_table.h"
#include "life/rules/life_like/life_like_rule.h"

namespace lifescope {

/// A rule that is a table or a tree: the contents of a file in Golly's .rule format, or one that is
/// built in, such as JvN29.
struct RuleFile {
  std::string name;
  /// Printable lines that define the rule, from "@RULE name" on. Empty if it is built in as code.
  std::string text;
  std::optional<TransitionTable> table;  ///< Only if the file has a @TABLE.
  RuleTree tree;
  Neighbourhood neighbourhood = Neighbourhood::Moore;
  std::optional<LifeLikeRule> twoStates;  ///< The same rule as a table, if it has two states.
  std::vector<StateLook> looks;           ///< One for each state.
  /// Whether Golly and lifescope both have this very rule under this name. Any other needs its text
  /// in an export.
  bool isStandard = false;

  /// The next state of the middle cell. It comes from the table if there is one, so that the
  /// reference engine checks the tree.
  State nextState(const Surroundings& cells) const {
    return table ? table->nextState(cells) : tree.nextState(cells);
  }
};

/// The rules that a `RuleFile` defines. Two are equal if their definitions are.
struct FileRule {
  std::shared_ptr<const RuleFile> file;

  static std::optional<Rule> parse(std::string_view text);

  int states() const { return file->tree.states; }
  Neighbourhood neighbourhood() const { return file->neighbourhood; }
  std::span<const StateLook> looks() const { return file->looks; }
  const LifeLikeRule* lifeLike() const { return file->twoStates ? &*file->twoStates : nullptr; }
  State nextState(const Surroundings& cells, bool /*oddGeneration*/) const {
    return file->nextState(cells);
  }
  std::string text() const { return file->name; }
  CompiledRule compiled() const;

  friend bool operator==(const FileRule& a, const FileRule& b) {
    return a.file == b.file || (a.file->name == b.file->name && a.file->text == b.file->text);
  }
};

/// The file that defines `rule`. Null if the rule is of another family.
const RuleFile* fileOf(const Rule& rule);

/// Whether a rule file may be called so. No such name is a path.
bool isRuleFileName(std::string_view name);
/// Whether the line is "@TABLE" or "@TREE".
bool startsTableOrTree(std::string_view line);
inline constexpr std::size_t kMostRuleFileBytes = 32 << 20;
/// Throws an `InputError` past `kMostRuleFileBytes`.
void checkRuleFileSize(std::size_t bytes);

/// Reads the text of a .rule file. Throws an `InputError` that names the line, counting the first
/// as `firstLine`.
Rule readRuleFile(std::string_view text, std::int64_t firstLine = 1);

/// A rule that has no text, because Golly and lifescope both know it by its name.
Rule builtInTreeRule(std::string name, RuleTree tree, Neighbourhood neighbourhood,
                     std::vector<StateLook> looks);

/// Whether a rule file gives the same cells as `other`, which is life-like or has History's marks.
/// False for any other kind of rule.
bool behavesAs(const RuleFile& file, const Rule& other);

}  // namespace lifescope
