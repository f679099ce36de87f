"""Soup searches, on this machine or through any executor."""

import concurrent.futures
import dataclasses
import functools
import itertools
import time
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple, SupportsIndex

from . import _arguments, _core, _opening, _progress
from ._progress import Progress
from ._results import parsed

# An executor is given at most so many batches at a time, which is enough for a large cluster.
MOST_PENDING = 2048


class SearchRow(NamedTuple):
    """How often an object was found, and the first soups that made it. Each opens as a source."""

    apgcode: str
    name: str | None
    count: int  # type: ignore[assignment]
    samples: list[str]


class SoupRange(NamedTuple):
    """Soups that were counted."""

    root: str
    first: int
    soups: int


class UnsettledSoup(NamedTuple):
    """A soup that was cut off, and at which bound. Nothing of it is in the census."""

    soup: str
    index: int  # type: ignore[assignment]
    bound: str


class LongLivedSoup(NamedTuple):
    """A soup, and the generations that it took to settle."""

    soup: str
    index: int  # type: ignore[assignment]
    lifespan: int


class LifespanBin(NamedTuple):
    """How many soups lived longer than those of the bin before, and `up_to` so many generations."""

    up_to: int
    soups: int


@dataclasses.dataclass(frozen=True)
class Search:
    """What a search found, commonest first. Results are equal whatever their `seconds`."""

    root: str
    rule: str
    symmetry: str
    soups: int
    ranges: list[SoupRange]
    objects: list[SearchRow]
    unsettled: list[UnsettledSoup]
    explosive: bool
    longest_lived: list[LongLivedSoup]
    lifespans: list[LifespanBin]
    seconds: float = dataclasses.field(compare=False)
    haul: str = dataclasses.field(repr=False)

    def save(self, path: _arguments.Path) -> None:
        """Writes `haul`, the text in apgsearch's format that `lifescope merge` reads.

        A name that ends in .gz packs it.
        """
        _core.write(_arguments.path("path", path), self.haul)


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl+C in a search. Where nothing catches it, as in a notebook, `sys.last_value` has it."""

    def __init__(self, soups: int, make_result: Callable[[], Search]) -> None:
        super().__init__(f"{soups:,} soups were done; they are in sys.last_value.result")
        self._make_result = make_result

    @functools.cached_property
    def result(self) -> Search:
        """The soups that were done. It is made only now, since that runs the longest again."""
        return self._make_result()


def search(soups: SupportsIndex, *, root: str | None = None, first: SupportsIndex = 0,
           symmetry: str = "C1", rule: str | None = None,
           rules: _arguments.Path | Sequence[_arguments.Path] | None = None,
           threads: SupportsIndex | None = None,
           executor: concurrent.futures.Executor | None = None, batch: SupportsIndex | None = None,
           progress: Progress = True) -> Search:
    """Runs Catagolue's soups, and counts what they leave. Nothing is sent anywhere else.

    root:     The start of each soup's id. By default a random one.
    first:    The index of the first soup.
    symmetry: One of the 16 square ones, such as "D8_1".
    threads:  By default all cores, or with an executor one for each batch.
    executor: Any concurrent.futures executor, such as Dask's `client.get_executor()`. Its workers
              need lifescope too. The result is the same however the soups are shared out.
    batch:    The soups in each call that the executor gets. By default up to 20,000.

    Under an explosive rule it stops after the first few soups, with a warning.

    >>> search(100, root="k_lifescope").objects[0].name
    'block'
    """
    start = _arguments.integer("first", first, 0, _core.MOST_SOUPS - 1)
    count = _arguments.integer("soups", soups, 1, _core.MOST_SOUPS - start)
    root = _core.random_root() if root is None else _arguments.text("root", root)
    symmetry = _arguments.text("symmetry", symmetry)
    rule = _core.check_search(_opening.reading_of({"rule": rule, "rules": rules}), symmetry, root)
    workers = 0 if threads is None else _arguments.integer("threads", threads, 1, 1024)
    if executor is None and batch is not None:
        raise ValueError("batch: only an executor takes batches")
    if executor is not None and not isinstance(executor, concurrent.futures.Executor):
        raise _arguments.wrong_type(
            "executor", "a concurrent.futures.Executor, such as Dask's client.get_executor()",
            executor)
    size = min(max(count // 256, 1000), 20_000) if batch is None else _arguments.integer(
        "batch", batch, 1)

    began = time.monotonic()
    haul = _core.Haul()

    def result(ended: float) -> Search:
        return parsed(Search, haul.json(ended - began), haul=haul.text())

    try:
        if executor is None:
            haul.search(rule, symmetry, root, start, count, workers, True,
                        _progress.checked(progress))
        else:
            _share_out(haul, executor, (rule, symmetry, root), range(start, start + count), size,
                       workers or 1, _progress.checked(progress))
    except KeyboardInterrupt:
        if haul.soups == 0:
            raise
        raise SearchInterrupted(haul.soups, functools.partial(result, time.monotonic())) from None
    if haul.explosive:
        warnings.warn(f"{rule} is explosive, so the search stopped after {haul.soups} soups",
                      stacklevel=2)
    return result(time.monotonic())


def _search_batch(family: tuple[str, str, str], soups: range, threads: int, is_trial: bool) -> str:
    """What a worker runs."""
    haul = _core.Haul()
    haul.search(*family, soups.start, len(soups), threads, is_trial, False)
    return haul.text()


def _share_out(haul: _core.Haul, executor: concurrent.futures.Executor,
               family: tuple[str, str, str], soups: range, size: int, threads: int,
               progress: Progress) -> None:
    # The trial goes first and alone, since an explosive rule would tie up every worker.
    trial, rest = soups[:_core.TRIAL_SOUPS], soups[_core.TRIAL_SOUPS:]
    batches = (rest[at:at + size] for at in range(0, len(rest), size))
    meter = _progress.Meter(progress)
    pending = {executor.submit(_search_batch, family, trial, threads, True)}
    try:
        while pending:
            done, _ = concurrent.futures.wait(pending, 0.1, concurrent.futures.FIRST_COMPLETED)
            pending -= done
            for future in done:
                haul.add(future.result())
            meter.update("Searching soups", haul.soups / len(soups))
            if haul.soups > 0 and not haul.explosive:
                for batch in itertools.islice(batches, MOST_PENDING - len(pending)):
                    pending.add(executor.submit(_search_batch, family, batch, threads, False))
    finally:
        for future in pending:
            future.cancel()
        meter.close()
