#include "world/saved_state.h"

#include <array>
#include <bit>
#include <nlohmann/json.hpp>

#include "core/rule_text.h"
#include "core/text.h"

namespace lifescope {
namespace {

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

constexpr std::string_view kSignature = "lifescope-state ";
constexpr std::size_t kLongestHeader = 16 << 20;
/// Above this, compressing would take longer than anyone waits for a window to close.
constexpr std::uint64_t kMostCompressedBytes = 32 << 20;

/// x, y, width, height and planes. All zero ends the file.
using PieceHeader = std::array<Coord, 5>;

template <typename Value>
std::string_view bytesOf(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename Value>
void readExactly(ByteSource& source, std::span<Value> values) {
  if (source.read({reinterpret_cast<char*>(values.data()), values.size_bytes()}) !=
      values.size_bytes()) {
    throw InputError("it ends too soon");
  }
}

std::string readLine(ByteSource& source, std::size_t longest) {
  std::string line;
  for (char c = 0; readExactly(source, std::span(&c, 1)), c != '\n';) {
    if (line.size() == longest) throw InputError("it is not a saved state");
    line += c;
  }
  return line;
}

SavedState parseHeader(const std::string& line) {
  // The library copies and prints nested values by recursion.
  const auto refuseDeepNesting = [](int depth, auto /*event*/, auto& /*value*/) {
    if (depth > 16) throw InputError("its header is nested too deeply");
    return true;
  };
  const auto header = nlohmann::json::parse(line, refuseDeepNesting);
  SavedState state;
  Setting& setting = state.snapshot.setting;
  const RuleAndGrid rule = parseRuleAndGrid(header.at("rule").get<std::string>());
  setting.rule = rule.rule;
  setting.topology = rule.topology.value_or(Topology{});
  if (!header.at("generation").is_number_unsigned()) throw InputError("its generation is no count");
  setting.generation = header.at("generation");
  if (setting.generation > kMaxGeneration) throw InputError("its generation is too large");
  setting.description.name = printable(header.at("name").get<std::string>());
  setting.description.author = printable(header.at("author").get<std::string>());
  for (const auto& comment : header.at("comments")) {
    setting.description.comments.push_back(printable(comment.get<std::string>()));
  }
  state.snapshot.isReproducible = header.value("reproducible", false);
  state.view = header.at("view").dump();
  return state;
}

CellMap readPieces(ByteSource& source, const Setting& setting, const Progress& progress) {
  CellMap cells;
  for (PieceHeader header{};
       readExactly(source, std::span<Coord>(header)), header != PieceHeader{};) {
    progress("Reading the saved state", source.shareRead());
    const auto [x, y, width, height, planes] = header;
    const auto within = [](Coord value, Coord least, Coord most) {
      return value >= least && value <= most;
    };
    const Coord far = kMaxCoordinate;
    if (!within(x, -far, far) || !within(y, -far, far) || !within(width, 1, kMaxSide) ||
        !within(height, 1, kTileSide) || !within(planes, 1, setting.rule.planes()) ||
        !setting.topology.extent().contains({x, y, width, height})) {
      throw InputError("it has cells outside its grid");
    }
    // Read as whole words, so that stray bits past the width can be cut off.
    Grid piece({x, y, ceilDiv(width, kWordBits) * kWordBits, height}, static_cast<int>(planes));
    readExactly(source, piece.words());
    cells.add(piece.cropped({x, y, width, height}));
  }
  // Reading on to the end makes zlib check the sum.
  if (char extra = 0; source.read({&extra, 1}) != 0) throw InputError("it goes on past its end");
  return cells;
}

}  // namespace

void writeSavedState(ByteSink& file, const SavedState& state) {
  const Setting& setting = state.snapshot.setting;
  const nlohmann::json header{{"rule", ruleText(setting.rule) + topologySuffix(setting.topology)},
                              {"generation", setting.generation},
                              {"name", setting.description.name},
                              {"author", setting.description.author},
                              {"comments", setting.description.comments},
                              {"reproducible", state.snapshot.isReproducible},
                              {"view", nlohmann::json::parse(state.view)}};
  const auto sink = gzipSink(file, state.snapshot.bytes > kMostCompressedBytes ? 0 : 1);
  sink->write(fmt::format("{}{}\n{}\n", kSignature, kSavedStateVersion, header.dump()));
  forEachPiece(ClippedCells(*state.snapshot.cells, setting.topology.extent()), {}, "",
               [&](const Grid& piece) {
                 const auto [x, y, width, height] = piece.area();
                 sink->write(bytesOf<Coord>(PieceHeader{x, y, width, height, piece.planes()}));
                 sink->write(bytesOf(piece.words()));
               });
  sink->write(bytesOf<Coord>(PieceHeader{}));
  sink->commit();
}

SavedState readSavedState(std::unique_ptr<ByteSource> file, SavedPart part,
                          const Progress& progress) {
  const std::unique_ptr<ByteSource> source = unpacked(std::move(file));
  const std::string first = readLine(*source, 64);
  const auto version = first.starts_with(kSignature)
                           ? parseNumber<int>(first.substr(kSignature.size()))
                           : std::nullopt;
  if (!version || *version < 1) throw InputError("it is not a saved state");
  if (*version > kSavedStateVersion) {
    throw InputError("a newer lifescope wrote it, in version {} of the format", *version);
  }
  try {
    SavedState state = parseHeader(readLine(*source, kLongestHeader));
    if (part == SavedPart::Whole) {
      CellMap cells = readPieces(*source, state.snapshot.setting, progress);
      state.snapshot.bytes = cells.bytes();
      state.snapshot.cells = std::make_shared<CellMap>(std::move(cells));
    }
    return state;
  } catch (const nlohmann::json::exception&) {
    throw InputError("its header is damaged");
  }
}

}  // namespace lifescope
