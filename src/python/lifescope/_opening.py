"""Turns whatever a user gives as a source into the first state of a world."""

import abc
import os
import re
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from . import _arguments, _core


class Options(TypedDict, total=False):
    """The keyword arguments that say how a source is opened and run. Each may be None.

    rule:   Such as "B36/S23", "345/2/4", "WireWorld" or "B3/S23:T80,60". By default the source's.
    edge:   "torus", "dead", "grow", "klein", "cross" or "sphere". By default the source's, which
            for an array or a Pattern is "grow", the unbounded plane.
    size:   The grid's side, or (width, height). By default the source's, or an array's shape.
            Alone, it makes a torus.
    clip:   Whether cells beyond the grid are left out. Otherwise they are an error.
    engine: "auto", "cpu", "gpu", "hashlife", "list" or "reference".
    memory: The most bytes that the cells may take. By default all worlds share half the machine's.
    rules:  A folder of .rule files to search first, or several.
    """

    rule: str | None
    edge: str | None
    size: _arguments.Size | None
    clip: bool | None
    engine: str | None
    memory: SupportsIndex | None
    rules: _arguments.Path | Sequence[_arguments.Path] | None


class Start(NamedTuple):
    """A first state, and how to run it."""

    snapshot: _core.Snapshot
    seed: int | None = None
    engine: str = "auto"
    memory: int | None = None


class Startable(abc.ABC):
    """A World or a Pattern, as a source."""

    __slots__ = ()

    @abc.abstractmethod
    def _start(self) -> Start:
        ...


Source: TypeAlias = _arguments.Path | Startable | ArrayLike
"""Cells to start from: a name in the library, a path, an apgcode, a soup's id, the text of a
pattern, a 2-D array of integers or booleans indexed [y, x], a Pattern or a World."""

_ONLY_CELLS = re.compile(r"[\dbo$!\s]*")
# Listing the folders of rules takes as long as opening a small pattern, which loops do.
_PLAIN_READING = _core.Options("", None, None, False, None, None)
_OPTION_NAMES = frozenset(Options.__annotations__)


def reading_of(options: Options) -> _core.Options:
    if not _OPTION_NAMES.issuperset(options):
        unknown = min(options.keys() - _OPTION_NAMES)
        raise _arguments.WrongType(f"{unknown}: there is no such argument")
    rule, edge, size = options.get("rule"), options.get("edge"), options.get("size")
    if rule is not None and not _arguments.text("rule", rule).strip():
        raise ValueError("rule: the text is empty")
    return _core.Options(
        "" if rule is None else _arguments.text("rule", rule),
        None if edge is None else _arguments.text("edge", edge),
        None if size is None else _arguments.size("size", size),
        bool(options.get("clip")), _rule_folders(options.get("rules")), _memory(options))


def _rule_folders(rules: Any) -> list[str]:
    if rules is None:
        return []
    folders = [_arguments.path("rules", folder)
               for folder in (rules if isinstance(rules, (list, tuple)) else [rules])]
    for folder in folders:
        if not os.path.isdir(folder):
            raise NotADirectoryError(f"rules: {folder} is no folder")
    return folders


def _memory(options: Options) -> int | None:
    memory = options.get("memory")
    return None if memory is None else _arguments.integer("memory", memory, 1)


def _with_engine(start: Start, options: Options) -> Start:
    engine = options.get("engine")
    return Start(start.snapshot, start.seed,
                 start.engine if engine is None else _arguments.text("engine", engine),
                 _memory(options) or start.memory)


def _is_pattern_text(source: str) -> bool:
    """Whether a string is a pattern itself, and not the name of one."""
    if "\n" in source or "\r" in source or ("$" in source and _ONLY_CELLS.fullmatch(source)):
        return True
    return source.rstrip().endswith("!") and not os.path.lexists(source)


def _open_name(source: _arguments.Path, reading: _core.Options) -> tuple[_core.Snapshot, list[str]]:
    name, is_word = _arguments.path("source", source), isinstance(source, str)
    try:
        # A path object always means a file, even one that is called like a library pattern.
        return _core.open_name(name if is_word else os.path.join(".", name), reading)
    except ValueError as error:
        is_path = not is_word or "." in name or "/" in name
        if not is_path or name.startswith("soup:") or not str(error).startswith("source"):
            raise
        try:
            os.stat(name)
        except FileNotFoundError:
            raise FileNotFoundError(str(error)) from None
        except OSError:
            raise error from None
        if not os.access(name, os.R_OK):
            raise PermissionError(str(error)) from None
        raise


def start_of(source: Source, options: Options) -> Start:
    if isinstance(source, Startable):
        start = source._start()
        if not options:
            return start
        return _with_engine(start._replace(snapshot=start.snapshot.placed(reading_of(options))),
                            options)
    if isinstance(source, str) and _is_pattern_text(source):
        names_no_rule = not options and _ONLY_CELLS.fullmatch(source)
        snapshot, notes = _core.open_text(_arguments.text("source", source),
                                          _PLAIN_READING if names_no_rule else reading_of(options))
    elif isinstance(source, (str, os.PathLike)):
        snapshot, notes = _open_name(source, reading_of(options))
    elif hasattr(source, "__array__") or isinstance(source, (list, tuple, memoryview)):
        reading = reading_of(options) if options else _PLAIN_READING
        snapshot, notes = _core.open_array(*_arguments.cells("source", source), reading), []
    else:
        raise _arguments.wrong_type("source", "a name, a path, RLE, an array or a pattern", source)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return _with_engine(Start(snapshot), options) if options else Start(snapshot)


def soup_of(density: float, seed: object, options: Options) -> Start:
    chosen = _arguments.seed(seed)
    snapshot = _core.open_soup(reading_of(options), density, chosen)
    return _with_engine(Start(snapshot, chosen), options)
