import copy
import gzip
import pathlib
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

import lifescope as ls
import plain

GLIDER = "bo$2bo$3o!"
ENGINES = ["auto", "cpu", "gpu", "hashlife", "reference"]
RULE_FILE = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n" \
            "0,1,0,0,0,1\n1,0,0,0,0,2\n"


@given(st.data(), plain.rules, st.sampled_from(["torus", "dead"]), st.integers(0, 20))
def test_a_grid_runs_as_plain_numpy_does(data, rule, edge, generations):
    cells = data.draw(plain.grids(rule.states))
    world = ls.World(cells, rule=str(rule), edge=edge)
    counts = world.run(generations)
    rows = [(0, np.count_nonzero(cells), 0, 0)]
    for generation in range(1, generations + 1):
        before, cells = cells != 0, rule.step(cells, edge)
        now = cells != 0
        rows.append((generation, now.sum(), (now & ~before).sum(), (before & ~now).sum()))
    np.testing.assert_array_equal(world.to_numpy(), cells, strict=True)
    assert list(pd.DataFrame(counts).itertuples(index=False, name=None)) == rows


@given(st.data(), plain.rules, st.sampled_from(["auto", "cpu", "hashlife"]), st.integers(0, 20))
def test_the_plane_runs_as_plain_numpy_does(data, rule, engine, generations):
    cells = data.draw(plain.grids(rule.states, 70))
    world = ls.World(cells, rule=str(rule), engine=engine).step(generations)
    cells = np.pad(cells, generations)
    for _ in range(generations):
        cells = rule.step(cells, "dead")
    rect = (-generations, -generations, *cells.shape[::-1])
    np.testing.assert_array_equal(world.to_numpy(rect), cells)
    assert world.coordinates().tolist() == (np.argwhere(cells)[:, ::-1] - generations).tolist()
    assert world.population == np.count_nonzero(cells)


@given(plain.grids(), st.sampled_from([bool, "i1", "u1", "<i2", ">u2", "i4", ">i8", "u8"]),
       st.sampled_from([1, -1, 2, -3]), st.sampled_from([1, -1, 2]), st.booleans())
def test_any_integer_type_and_any_strides_will_do(cells, dtype, down, across, transposed):
    view = cells.astype(dtype)[::down, ::across]
    view = view.T if transposed else view
    view.flags.writeable = False
    np.testing.assert_array_equal(ls.World(view, edge="torus"), view)


@given(st.data(), st.sampled_from(["cpu", "hashlife"]))
def test_rectangles_are_written_and_read_as_slices_are(data, engine):
    world = ls.World(rule="/2/6", engine=engine)
    cells = np.zeros((500, 500), np.uint8)
    places = st.integers(0, 300)
    for _ in range(3):
        part, x, y = data.draw(plain.grids(6)), data.draw(places), data.draw(places)
        world.write(part, x - 150, y - 150)
        cells[y:y + part.shape[0], x:x + part.shape[1]] = part
    x, y, width, height = (data.draw(st.integers(0, 250)) for _ in range(4))
    np.testing.assert_array_equal(world.to_numpy((x - 150, y - 150, width, height)),
                                  cells[y:y + height, x:x + width], strict=True)


def test_a_bool_is_alive_whatever_its_byte():
    cells = np.array([[0, 2, 255]], np.uint8).view(bool)
    assert ls.World(cells, edge="dead").to_numpy().tolist() == [[0, 1, 1]]


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_runs_the_r_pentomino(engine):
    world = ls.World("r-pentomino", engine=engine).step(100)
    assert (world.generation, world.population) == (100, 121)
    assert world.engine in (ENGINES[1:] if engine == "auto" else [engine])
    assert world.run(2).population.tolist()[0] == 121
    assert ls.Pattern(world) == ls.Pattern("r-pentomino").advance(102)


def test_the_shader_runs_a_torus_as_plain_numpy_does():
    cells = ls.World.soup((150, 70), seed=1).to_numpy()
    world = ls.World(cells, rule="B36/S23", edge="torus", engine="gpu").step(9)
    for _ in range(9):
        cells = plain.Rule({3, 6}, {2, 3}).step(cells, "torus")
    np.testing.assert_array_equal(world, cells)
    assert world.engine == "gpu" and not world.renderer.startswith("CPU")


def test_every_kind_of_source_opens():
    pathlib.Path("my glider!.rle").write_text(GLIDER)
    pathlib.Path("block").write_text(GLIDER)
    pathlib.Path("g.rle.gz").write_bytes(gzip.compress(GLIDER.encode()))
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("g.rle", GLIDER)
    rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    for source in ["glider", "xq4_153", GLIDER, "x = 3, y = 3\r\nbo$2bo$3o!", ".O.\n..O\nOOO",
                   "my glider!.rle", pathlib.Path("block"), "g.rle.gz", "all.zip/g.rle", rows,
                   pd.DataFrame(rows), ls.Pattern(GLIDER), ls.World(GLIDER)]:
        assert ls.identify(ls.World(source)).name == "glider", source
    assert ls.World("soup:C1/k_lifescope42").bounds[2:] == (16, 16)


def test_an_array_lies_on_the_plane_unless_it_is_given_a_grid():
    cells = np.ones((2, 3), int)
    assert (ls.World(cells).edge, ls.World(cells).bounds) == ("grow", (0, 0, 3, 2))
    assert ls.World(cells, edge="klein").grid == (-1, -1, 3, 2)
    for world in ls.World(cells, size=(7, 6)), ls.World(cells, rule="B3/S23:T7,6"):
        assert world.edge == "torus"
        np.testing.assert_array_equal(world, np.pad(cells, 2))
    assert ls.World(cells, size=1, clip=True).population == 1


def test_an_empty_world_has_empty_arrays():
    for world in ls.World(), ls.World(np.zeros((0, 5), int)), ls.World("o!").step():
        assert (world.population, world.bounds) == (0, None)
        assert world.to_numpy().shape == (0, 0) and world.coordinates().shape == (0, 2)


def test_a_tube_is_read_across_its_whole_width():
    assert ls.World("3o!", rule="B3/S23:T9,0").to_numpy().shape == (1, 9)


def test_a_soup_follows_its_seed():
    world = ls.World.soup((40, 30), density=0.25)
    again = ls.World.soup((40, 30), 0.25, world.seed)
    assert world.to_numpy().shape == (30, 40) and world.edge == "torus"
    np.testing.assert_array_equal(world, again)
    assert ls.World.soup(8, 1, edge="grow").bounds == (-4, -4, 8, 8)


def test_counts_are_exact_however_large():
    world = ls.World("max", engine="hashlife")
    counts = world.run(2**40, every=2**39)
    assert type(world.population) is int and world.population > 2**64
    assert counts.population[-1] == world.population
    last = world.run(1)
    assert last.population[1] - last.population[0] == int(last.births[1]) - int(last.deaths[1])


def test_a_run_ends_at_its_last_generation_even_between_rows():
    world = ls.World("blinker")
    counts = world.run(10, every=4)
    assert counts.generation.tolist() == [0, 4, 8] and counts.births.tolist() == [0, 2, 2]
    assert world.generation == 10


def test_marks_are_counted_apart():
    world = ls.World("3A!", rule="LifeHistory").step()
    assert (world.population, world.marks, len(world.coordinates())) == (3, 2, 3)
    assert world.to_numpy().tolist() == [[0, 1, 0], [2, 1, 2], [0, 1, 0]]
    assert ls.World("3o!").marks is None


def test_pasting_keeps_the_cells_under_dead_ones():
    world = ls.World("3o!", rule="/2/3")
    world.paste(ls.Pattern("obo!"), 1, 0)
    world.paste([[0, 0, 2]])
    assert world.to_numpy().tolist() == [[1, 1, 2, 1]]


def test_cells_from_another_rule_keep_their_meaning():
    marked = ls.Pattern([[1, 2, 3, 4, 5]], rule="LifeHistory")
    for rule in "Life", "/2/8":
        world = ls.World(rule=rule)
        world.paste(marked)
        assert world.to_numpy().tolist() == [[1, 0, 1, 0, 1]]
        assert ls.Pattern(marked, rule=rule) == ls.Pattern(world)
    world = ls.World(rule="LifeHistory")
    world.paste(ls.Pattern([[1, 3, 6, 1]], rule="/2/8"))
    world.paste([[3, 6]], 4, 0)
    assert world.to_numpy().tolist() == [[1, 0, 0, 1, 3, 6]]


def test_settling():
    assert ls.World("diehard").settle() == (130, 1)
    gun = ls.World("gosper-glider-gun")
    assert gun.settle(200) is None and gun.generation == 200


def sample_worlds():
    yield ls.World("gosper-glider-gun").step(31)
    yield ls.World()
    yield ls.World.soup((131, 70), seed=2, rule="345/2/4", edge="klein").step(3)
    yield ls.World.soup(20, seed=3, rule="B3/S23:T20+3,20", engine="gpu").step(3)
    yield ls.World("glider", rule="B017/S01").step(3)
    yield ls.World("glider", rule="LifeHistory", size=(9, 12), edge="dead").step(5)
    yield ls.World("wireworld-clock").step(5)
    yield ls.World.soup(30, seed=1, rule="R2,C0,M1,S5..9,B6..7,NM")


@pytest.mark.parametrize("duplicate", [
    ls.World.copy, copy.copy, copy.deepcopy, ls.World, lambda w: pickle.loads(pickle.dumps(w))])
def test_a_duplicate_is_the_same_and_independent(duplicate):
    for world in sample_worlds():
        text = world.to_rle()
        other = duplicate(world)
        assert (other.to_rle(), other.seed) == (text, world.seed)
        other.step(5)
        assert world.to_rle() == text
        assert world.step(5).to_rle() == other.to_rle()


def test_a_pickle_holds_a_vast_world_and_a_rule_file(tmp_path):
    gun = ls.World("gosper-glider-gun").step(10**15)
    assert ls.Pattern(pickle.loads(pickle.dumps(gun))) == ls.Pattern(gun)

    (tmp_path / "Spread.rule").write_text(RULE_FILE)
    world = ls.World([[1]], rule="Spread", rules=tmp_path)
    pickled = pickle.dumps(world)
    (tmp_path / "Spread.rule").unlink()
    again = pickle.loads(pickled).step()
    assert again.to_numpy().tolist() == [[0, 1, 0], [1, 2, 1], [0, 1, 0]]
    assert ls.Pattern(again) == ls.Pattern(world.step())


@pytest.mark.parametrize("name", ["w.rle", "w.mc", "w.rle.gz", "latin-\udcff.rle"])
def test_a_saved_world_opens_as_it_was(name):
    world = ls.World.soup((33, 20), seed=4).step(7)
    world.save(name)
    assert ls.World(name).to_rle() == world.to_rle()


def test_saving_warns_of_what_the_format_leaves_out():
    with pytest.warns(UserWarning, match="generation"):
        ls.World("glider").step().save("g.cells")
