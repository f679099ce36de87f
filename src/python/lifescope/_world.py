"""Worlds, which run and change."""

from typing import Any, Self, SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _core, _opening, _progress
from ._arguments import Rect
from ._cells import Cells
from ._opening import Options, Source
from ._pattern import Pattern
from ._progress import Progress
from ._results import Counts, Settled

_State = tuple[tuple[str, str], int | None, str, int | None]


class World(Cells):
    """Cells in an engine, with their rule, grid and generation.

    It opens any `Source`, as `Options` say. An array lies on the plane with its first cell at
    (0, 0), unless it is given an edge, in which case the grid has its shape. A bounded grid is
    centred on (0, 0), as in Golly.

    A change that fails leaves the world as it was, and a run that is stopped leaves it at a whole
    generation. Threads that use one world take turns.

    >>> world = World("gosper-glider-gun").step(300)
    >>> world.generation, world.population
    (300, 86)
    >>> World(np.eye(4, 6, dtype=bool), edge="torus").grid
    Rect(x=-3, y=-2, width=6, height=4)
    """

    __slots__ = ("_seed", "_engine", "_memory")
    _held: _core.World

    def __init__(self, source: Source = "x = 0, y = 0\n!", **options: Unpack[Options]) -> None:
        self._begin(_opening.start_of(source, options))

    @classmethod
    def soup(cls, size: _arguments.Size | None = None, density: float = _core.DEFAULT_DENSITY,
             seed: SupportsIndex | None = None, *, rule: str | None = None, edge: str | None = None,
             engine: str | None = None, memory: SupportsIndex | None = None,
             rules: _arguments.Path | list[_arguments.Path] | None = None) -> Self:
        """Random cells that fill a grid, which by default is a torus of side 1024.

        With edge="grow" they fill `size` on the plane. A size, density and seed give the same soup
        as on the command line, in every release. Without a seed, `seed` tells the one drawn.
        """
        world = cls.__new__(cls)
        world._begin(_opening.soup_of(_arguments.density("density", density), seed, {
            "size": size, "rule": rule, "edge": edge, "engine": engine, "memory": memory,
            "rules": rules}))
        return world

    def _begin(self, start: _opening.Start) -> None:
        snapshot, self._seed, self._engine, self._memory = start
        self._held = _core.World(snapshot, self._engine, self._memory)

    def _start(self) -> _opening.Start:
        return _opening.Start(self._held.snapshot(), self._seed, self._engine, self._memory)

    @property
    def generation(self) -> int:
        return self._held.generation

    @property
    def marks(self) -> int | None:
        """Under History and Super, the dead cells that have a mark. Otherwise None."""
        return self._held.marks

    @property
    def states(self) -> int:
        """How many states the rule has."""
        return self._held.states

    @property
    def edge(self) -> str:
        """One of "torus", "dead", "grow", "klein", "cross" and "sphere"."""
        return self._held.edge

    @property
    def grid(self) -> Rect | None:
        """Where cells can be, or None on the plane."""
        box = self._held.grid
        return None if box is None else Rect(*box)

    @property
    def seed(self) -> int | None:
        """The seed of the soup that the world began as, or None."""
        return self._seed

    @property
    def engine(self) -> str:
        """The engine that has the cells now. Under "auto" it may change in a run."""
        return self._held.at_work()[0]

    @property
    def renderer(self) -> str:
        """The hardware or driver under that engine."""
        return self._held.at_work()[1]

    def step(self, generations: SupportsIndex = 1, *, progress: Progress = True) -> Self:
        """Advances the world by so many generations, and returns it."""
        self._held.step(_arguments.integer("generations", generations), _progress.checked(progress))
        return self

    def run(self, generations: SupportsIndex, *, every: SupportsIndex = 1,
            progress: Progress = True) -> Counts:
        """Advances the world, and returns its counts: a row for now, and one after each `every`.

        >>> counts = World("r-pentomino").run(3)
        >>> counts.population.tolist(), counts.births.tolist()
        ([5, 6, 7, 9], [0, 2, 3, 2])
        """
        words = self._held.count(_arguments.integer("generations", generations),
                                 _arguments.integer("every", every, 1), _progress.checked(progress))
        return Counts(generation=words[:, 0].astype(np.int64), population=_joined(words[:, 1:3]),
                      births=_joined(words[:, 3:5]), deaths=_joined(words[:, 5:7]))

    def settle(self, max_generations: SupportsIndex = 100_000, *,
               progress: Progress = True) -> Settled | None:
        """Runs until the world only repeats, apart from ships that leave for good.

        It stops a period after that, and returns None if `max_generations` pass first.

        >>> World("r-pentomino").settle()
        Settled(generation=1103, period=2)
        """
        found = self._held.settle(_arguments.integer("max_generations", max_generations),
                                  _progress.checked(progress))
        return None if found is None else Settled(*found)

    def write(self, cells: ArrayLike, x: SupportsIndex | None = None,
              y: SupportsIndex | None = None) -> None:
        """Replaces the rectangle at (x, y) with an array's cells, dead ones included.

        By default that is the grid's top-left corner, or on the plane (0, 0). It is an error if a
        cell that is not dead would lie beyond the grid.

        >>> world = World()
        >>> world.write([[1, 1, 1]], 10, -5)
        >>> world.bounds
        Rect(x=10, y=-5, width=3, height=1)
        """
        if isinstance(cells, Cells):
            raise _arguments.wrong_type("cells", "an array (`paste` takes a pattern)", cells)
        self._held.write(*_arguments.cells("cells", cells),
                         None if x is None else _arguments.coordinate("x", x),
                         None if y is None else _arguments.coordinate("y", y))

    def paste(self, source: Source, dx: SupportsIndex = 0, dy: SupportsIndex = 0) -> None:
        """Lays `Pattern(source).shift(dx, dy)` over the world.

        Cells from another rule are converted as in the window: live cells stay alive, and marks
        that this rule lacks are dropped. Any other state that it lacks is an error. An array's
        states keep their numbers.
        """
        is_array = not isinstance(source, (str, Cells)) and not hasattr(source, "__fspath__")
        if is_array:
            # The name of a rule file may not find it again, but /2/N has the same numbers.
            source = Pattern(source, rule=f"/2/{self.states}" if self.marks is None else self.rule)
        self._held.paste(Pattern(source).shift(dx, dy)._held)

    def copy(self) -> Self:
        """An independent world with the same cells, generation and choice of engine."""
        world = type(self).__new__(type(self))
        world._begin(self._start())
        return world

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> _State:
        return self._held.pack(), self._seed, self._engine, self._memory

    def __setstate__(self, state: _State) -> None:
        self._begin(_opening.Start(_core.unpack(*state[0]), *state[1:]))

    def __repr__(self) -> str:
        return (f"<World {self.rule}, edge {self.edge}, generation {self.generation}, "
                f"population {self.population}>")


def _joined(words: NDArray[np.uint64]) -> NDArray[Any]:
    """The numbers whose low and high words are the two columns."""
    low, high = words[:, 0], words[:, 1]
    if not high.any() and low.max() < 2**63:
        return low.astype(np.int64)
    return np.array([int(a) | int(b) << 64 for a, b in zip(low, high)], dtype=object)
