#include "life/formats/rule_search.h"

#include <array>

#include "life/core/text.h"
#include "life/formats/golly_folders.h"
#include "life/io/archive.h"
#include "life/io/byte_sink.h"
#include "life/io/line_reader.h"

namespace lifescope {
namespace {

using Paths = std::vector<std::filesystem::path>;

constexpr std::array<std::string_view, 3> kRuleExtensions{".rule", ".table", ".tree"};

std::string ruleTextAt(const std::filesystem::path& path) {
  std::string text = readLines(openFile(path), kMostRuleFileBytes);
  checkRuleFileSize(text.size());
  return text;
}

/// The text of a file on disk or in an archive, or nothing if there is no such file.
std::string textIfPresent(const std::filesystem::path& path) {
  std::error_code unknown;
  const std::optional<ArchivePath> inside = splitAtArchive(path);
  const bool isPresent =
      inside ? std::ranges::binary_search(filesInArchive(inside->archive), inside->name)
             : is_regular_file(path, unknown);
  return isPresent ? ruleTextAt(path) : "";
}

/// The lines of a .colors file, such as "color = 1 255 0 0", as those of a @COLORS section.
std::string coloursBeside(std::filesystem::path table) {
  const std::string colours = textIfPresent(table.replace_extension(".colors"));
  std::string section;
  for (const std::string_view line : split(colours, "\n")) {
    if (line[0] == '#' || !holds(line, '=')) continue;
    section.append(line.substr(line.find('=') + 1)) += '\n';
  }
  return section.empty() ? "" : "@COLORS\n" + section;
}

/// Golly lets the rules Worm-1, Worm-2 and so on take the looks that they lack from Worm-shared.
void addSharedLooks(std::string& text, const std::filesystem::path& path) {
  const std::string name = path.stem().string();
  if (!holds(name, '-')) return;
  const std::string shared =
      textIfPresent(path.parent_path() / (name.substr(0, name.rfind('-')) + "-shared.rule"));
  for (const std::string_view section : {"\n@NAMES", "\n@COLORS", "\n@ICONS"}) {
    const std::size_t start = shared.find(section);
    if (start == std::string::npos || text.find(section) != std::string::npos) continue;
    text += shared.substr(start, shared.find("\n@", start + 1) - start) + '\n';
  }
}

/// With `mustDefineRule` false, a file that only gives colours to another rule is passed over.
std::optional<Rule> readRuleAt(const std::filesystem::path& path, bool mustDefineRule) {
  try {
    std::string text = ruleTextAt(path);
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".table" || extension == ".tree") {
      // The two lines that make it a .rule file come before its line 1.
      return readRuleFile(
          fmt::format("@RULE {}\n{}\n{}{}", path.stem().string(),
                      extension == ".table" ? "@TABLE" : "@TREE", text, coloursBeside(path)),
          -1);
    }
    if (!mustDefineRule && text.find("@RULE") != std::string::npos &&
        std::ranges::none_of(split(text, "\n"), startsTableOrTree)) {
      return std::nullopt;
    }
    addSharedLooks(text, path);
    return readRuleFile(text);
  } catch (const InputError& error) {
    throw InputError(error.cause(), "{}, {}", printable(path.string()), error.what());
  }
}

/// Collections keep their rules in the folder above a pattern's, or in Rules beside Patterns.
Paths foldersNear(const std::filesystem::path& folder) {
  std::error_code unknown;
  const std::filesystem::path whole =
      absolute(folder.empty() ? "." : folder, unknown).lexically_normal();
  const std::filesystem::path own = whole.has_filename() ? whole : whole.parent_path();
  Paths near{own / "Rules", own / "rules", own.parent_path()};
  for (std::filesystem::path at = own; at.has_relative_path(); at = at.parent_path()) {
    if (at != own && lowerCase(at.filename().string()) != "patterns") continue;
    near.insert(near.end(), {at.parent_path() / "Rules", at.parent_path() / "rules"});
  }
  return near;
}

bool comesWithGolly(const std::filesystem::path& folder) {
  return std::ranges::any_of(gollyFolders("Rules"), [&](const std::filesystem::path& shipped) {
    return shipped.lexically_normal() / "" == folder.lexically_normal() / "";
  });
}

/// The files for the rule `name` anywhere in a pattern's archive, the nearest to the pattern first.
Paths ruleFilesInArchive(const ArchivePath& pattern, std::string_view name) {
  std::vector<std::string> names = filesInArchive(pattern.archive);
  std::erase_if(names, [&](const std::filesystem::path& file) {
    return !isRuleFilePath(file) || lowerCase(file.stem().string()) != lowerCase(name);
  });
  std::ranges::stable_sort(names, {}, [&](const std::string& file) {
    const std::string_view folder = std::string_view(file).substr(0, file.rfind('/') + 1);
    const auto shared = std::ranges::mismatch(folder, pattern.name).in1;
    return std::pair(-std::count(folder.begin(), shared, '/'), folder.size());
  });
  Paths files;
  for (const std::string& file : names) files.push_back(pattern.archive / file);
  return files;
}

}  // namespace

std::vector<std::filesystem::path> usualRuleFolders(const std::filesystem::path& stateFolder) {
  Paths folders = gollyUserRuleFolders();
  if (!stateFolder.empty()) folders.insert(folders.begin(), stateFolder / "rules");
  std::ranges::copy(gollyFolders("Rules"), std::back_inserter(folders));
  return folders;
}

bool isRuleFilePath(const std::filesystem::path& path) {
  return std::ranges::count(kRuleExtensions, lowerCase(path.extension().string())) > 0;
}

Rule readRuleFileAt(const std::filesystem::path& path) { return readRuleAt(path, true).value(); }

RuleLookup lookupIn(std::vector<std::filesystem::path> folders,
                    const std::filesystem::path& patternFile) {
  const std::optional<ArchivePath> archive =
      patternFile.empty() ? std::nullopt : splitAtArchive(patternFile);
  if (!patternFile.empty()) {
    const std::filesystem::path own = (archive ? archive->archive : patternFile).parent_path();
    std::ranges::copy(foldersNear(own),
                      std::inserter(folders, std::ranges::find_if(folders, comesWithGolly)));
    folders.insert(folders.begin(), own.empty() ? "." : own);
  }
  std::string places = archive ? "in " + printable(archive->archive.string()) : "";
  for (const std::filesystem::path& folder : folders) {
    std::error_code unknown;
    if (!is_directory(folder, unknown)) continue;
    places += (places.empty() ? "in " : ", ") + printable(folder.string());
  }
#ifdef __EMSCRIPTEN__
  places = "among those opened in this page";  // Its folders are not the user's.
#endif
  const auto find = [archive, searched = std::move(folders)](std::string_view name,
                                                             bool isBuiltIn) {
    Paths files = archive ? ruleFilesInArchive(*archive, name) : Paths();
    for (const std::filesystem::path& folder : searched) {
      for (const std::string_view extension : kRuleExtensions) {
        const std::filesystem::path file = folder / std::string(name).append(extension);
        std::error_code unknown;
        if (is_regular_file(file, unknown) && !(isBuiltIn && comesWithGolly(folder))) {
          files.push_back(file);
        }
      }
    }
    std::optional<Rule> rule;
    for (auto file = files.begin(); !rule && file != files.end(); ++file) {
      rule = readRuleAt(*file, false);
    }
    return rule;
  };
  return {find, places};
}

void checkRuleText(std::string_view text, const std::vector<std::filesystem::path>& folders) {
  RuleLookup lookup = lookupIn(folders);
  bool namesFile = false;
  lookup.find = [&](std::string_view name, bool /*isBuiltIn*/) {
    for (const std::filesystem::path& folder : folders) {
      for (const std::string_view extension : kRuleExtensions) {
        std::error_code unknown;
        namesFile |= is_regular_file(folder / std::string(name).append(extension), unknown);
      }
    }
    return std::nullopt;
  };
  const std::size_t colon = text.find(':');
  try {
    parseRule(text.substr(0, colon), lookup);
  } catch (const InputError&) {
    if (!namesFile) throw;
  }
  if (colon != std::string_view::npos) parseTopology(text.substr(colon + 1));
}

void installRule(const Rule& rule, const std::filesystem::path& stateFolder) {
  const std::filesystem::path folder = usualRuleFolders(stateFolder).front();
  const std::filesystem::path path = folder / (fileOf(rule)->name + ".rule");
  create_directories(folder);
  FileSink file(path);
  file.write(fileOf(rule)->text);
  for (int copy = 1; exists(path); ++copy) {
    const std::filesystem::path aside = fmt::format("{}.old-{}", path.string(), copy);
    // MinGW's `copy_file` takes any two files that exist for the same one, and fails.
    if (exists(aside)) continue;
    if (copy_file(path, aside, std::filesystem::copy_options::skip_existing)) break;
  }
  file.commit();
}

}  // namespace lifescope
