#include "cli/outputs.h"

#include "life/core/error.h"
#include "life/io/output_name.h"

namespace lifescope {

bool isSameFile(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  if (a.empty() || b.empty() || a == "-" || b == "-") return false;
  std::error_code unknown;
  if (fs::is_character_file(a, unknown)) return false;  // A device such as /dev/null keeps nothing.
  const fs::path first = fs::weakly_canonical(fs::absolute(a, unknown), unknown);
  const fs::path second = fs::weakly_canonical(fs::absolute(b, unknown), unknown);
  return (!first.empty() && first == second) || fs::equivalent(a, b, unknown);
}

bool checkOutputs(const std::vector<OutputFlag>& outputs, bool asJson) {
  std::string_view printer = asJson ? "--json" : "";
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    std::string& path = *output->path;
    if (path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1") path = "-";
    // The shell may have sent standard output to the very file that the flag names.
    if (path == "-" || isSameFile(path, "/dev/stdout")) {
      if (!printer.empty()) {
        throw InputError("{} and {} cannot both have standard output", printer, output->name);
      }
      printer = output->name;
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (!isSameFile(*earlier->path, path)) continue;
      throw InputError("{} and {} name the same file", earlier->name, output->name);
    }
  }
  return printer.empty();
}

std::unique_ptr<ByteSink> openOutput(const std::string& path) {
  return path.empty() ? nullptr : openSink(path);
}

std::unique_ptr<ByteSink> openCsv(std::string_view flag, const std::string& path,
                                  std::string_view allowed) {
  const OutputName name = outputNameOf(path);
  if (name.promisesFormat && name.extension != ".csv" && name.extension != ".txt") {
    throw InputError("{}: a table cannot be written as {}; use {}, with .gz to pack it", flag,
                     name.extension, allowed);
  }
  return openOutput(path);
}

}  // namespace lifescope
