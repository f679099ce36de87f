// The fast forms of rule tables: circuits, tiles of bytes, and the memo of small blocks.
#include "life/engine/hashlife/block_memo.h"
#include "life/formats/rule_search.h"
#include "life/rules/circuit/tree_circuit.h"
#include "life/rules/compiled_rule.h"
#include "support/exactness.h"
#include "support/golly.h"
#include "support/random_table.h"

namespace lifescope {
namespace {

Rule gollyRule(const char* name) { return parseRule(name, lookupIn({kGollyRules})); }

/// Two patches of random states below `states`, one of them across the corner of four tiles.
Snapshot patchesOf(const Rule& rule, int states, const Topology& topology, std::mt19937& random) {
  CellMap cells;
  for (const Rect& patch : {Rect{-20, -12, 45, 30}, Rect{40, 25, 9, 7}}) {
    forEachPoint(patch,
                 [&](Point cell) { cells.set(cell, static_cast<State>(random() % states)); });
  }
  return Snapshot::of({rule, topology, 0, {}}, std::move(cells));
}

TEST(TableCircuits, AreMadeOnlyWhereNeighboursMatterByStateOne) {
  EXPECT_LE(parseRule("WireWorld").compiled()->circuit()->gates.size(), 30U);
  for (const char* name : {"BriansBrain", "StarWars", "Caterpillars"}) {
    EXPECT_NE(
        readRuleFile(readFile(kGollyRules / (std::string(name) + ".rule"))).compiled()->circuit(),
        nullptr)
        << name;
  }
  EXPECT_EQ(gollyRule("Langtons-Loops").compiled()->circuit(), nullptr);
}

TEST(TableCircuits, EqualTheReference) {
  // Five states, of which some pass on their own and some by the arrangement of the heads around.
  const Rule lopsided = readRuleFile(
      "@RULE Lopsided\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n"
      "var a={0,1,2,3,4}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={0,2,3,4}\nvar f={e}\n"
      "0,1,a,e,b,3\n1,a,b,c,d,4\n4,e,f,a,b,2\n2,a,1,b,c,0\n3,a,b,c,e,1\n");
  ASSERT_NE(lopsided.compiled()->circuit(), nullptr);
  std::mt19937 random(1);
  for (const Rule& rule : {parseRule("WireWorld"), lopsided}) {
    for (const Topology& topology : {Topology(), Topology::make(Edge::Dead, {100, 70})}) {
      const Snapshot start = patchesOf(rule, rule.states(), topology, random);
      expectExact(start, enginesFor(start.metadata), {1, 2, 15, 8});
    }
  }
}

TEST(TreeKernels, EqualTheReferenceOnEveryKindOfGrid) {
  std::mt19937 random(2);
  for (const auto& [kind, states] : {std::pair{0, 4}, {1, 9}, {1, 20}, {2, 3}}) {
    const Rule rule = readRuleFile(randomTable(kTableKinds.at(kind), "none", states, random));
    ASSERT_NE(rule.compiled()->tree(), nullptr);
    expectExact(patchesOf(rule, states, {}, random), {cpu(), hashLife()}, {1, 3, 5, 9, 15, 2});
    for (const Edge edge : {Edge::Torus, Edge::Dead}) {
      expectExact(patchesOf(rule, states, Topology::make(edge, {131, 66}), random), {cpu()},
                  {15, 4});
    }
  }
}

TEST(TreeCircuits, EqualTheirTrees) {
  std::mt19937 random(4);
  for (const Rule& rule : {parseRule("LangtonsAnt"), gollyRule("Banks-II"),
                           readRuleFile(randomTable(kTableKinds[2], "none", 3, random))}) {
    const RuleTree& tree = fileOf(rule)->tree;
    const std::optional<TreeCircuit> made = circuitOfTree(tree);
    ASSERT_TRUE(made) << rule.text();
    for (int round = 0; round < 2000; ++round) {
      Surroundings cells{};
      for (State& cell : cells) {
        cell = static_cast<State>(random() % (round % 2 == 0 ? 2 : tree.states));
      }
      cells.at(random() % 9) = static_cast<State>(random() % tree.states);
      std::vector<int> signals;
      for (const auto [place, plane] : made->inputs) {
        signals.push_back(cells.at(place) >> plane & 1);
      }
      signals[kZeroInput] = 0;
      signals[kOneInput] = 1;
      for (const Gate& gate : made->circuit.gates) {
        signals.push_back(gate.apply(signals[gate.a], signals[gate.b]));
      }
      int next = 0;
      for (int plane = 0; plane < rule.planes(); ++plane) {
        next |= signals[made->circuit.outputs[plane]] << plane;
      }
      ASSERT_EQ(next, tree.nextState(cells)) << rule.text();
    }
  }
}

TEST(BlockMemo, GivesTheSameWhenItHasToForget) {
  const Rule rule = parseRule("LangtonsAnt");
  const auto roomy = BlockMemo::make(fileOf(rule)->tree);
  const auto cramped = BlockMemo::make(fileOf(rule)->tree, 256);
  // Two sets of four leaves in the states 0 to 7, which take turns.
  std::mt19937_64 random(3);
  std::array<LeafWords, 8> leaves{};
  for (LeafWords& leaf : leaves) {
    std::generate_n(leaf.begin(), 3 * kLeafPlaneWords, std::ref(random));
  }
  for (int round = 0; round < 4; ++round) {
    std::array<const Word*, 4> four{};
    for (int i = 0; i < 4; ++i) four.at(i) = leaves.at(round % 2 * 4 + i).data();
    LeafWords middle{};
    LeafWords same{};
    EXPECT_EQ(roomy->advance({&four, 1}, 8, &middle) > 0, round < 2);
    EXPECT_GT(cramped->advance({&four, 1}, 8, &same), 0U);
    EXPECT_EQ(middle, same);
  }
}

TEST(BlockMemo, GivesTheSameForManySquaresAtOnce) {
  const Rule rule = parseRule("LangtonsAnt");
  std::mt19937_64 random(4);
  std::array<LeafWords, 3> leaves{};
  for (LeafWords& leaf : leaves) {
    std::generate_n(leaf.begin(), 3 * kLeafPlaneWords, std::ref(random));
  }
  // So few leaves make squares that have blocks in common, and some that are equal.
  std::vector<FourLeaves> squares(50);
  for (FourLeaves& square : squares) {
    std::ranges::generate(square, [&] { return leaves.at(random() % leaves.size()).data(); });
  }
  for (const int generations : {0, 1, 2, 4, 8}) {
    std::vector<LeafWords> together(squares.size());
    BlockMemo::make(*rule.compiled()->tree())->advance(squares, generations, together.data());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      LeafWords alone{};
      BlockMemo::make(*rule.compiled()->tree())->advance({&squares[i], 1}, generations, &alone);
      ASSERT_EQ(alone, together[i]) << generations;
    }
  }
}

}  // namespace
}  // namespace lifescope
