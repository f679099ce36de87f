"""Runs the examples of README.md, docs/python.md and the docstrings."""

import doctest
import importlib
import os
import pathlib
import pkgutil
import re

import nbclient
import nbformat
import numpy as np
import pytest

import lifescope as ls

PAGE = pathlib.Path(__file__).parents[2] / "docs" / "python.md"
SECTIONS = {section.split("\n")[0]: re.findall(r"```(python|pycon)\n(.*?)```", section, re.S)
            for section in re.split(r"^#+ ", PAGE.read_text(), flags=re.M)}
SECTIONS = {title: blocks for title, blocks in SECTIONS.items() if blocks}


def check(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "example", str(PAGE), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    names.update(test.globs)
    assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize("title", SECTIONS)
def test_the_manual(title):
    names = {"ls": ls, "np": np}
    for language, text in SECTIONS[title]:
        if language == "pycon":
            check(text, names)
        else:
            exec(text, names)
            for name in re.findall(r'save(?:fig)?\("(.*?)"', text):
                assert os.path.getsize(name) > 0


def test_the_readme_prints_what_its_comments_say(script):
    readme = (PAGE.parents[1] / "README.md").read_text()
    code = "".join(re.findall(r"```python\n(.*?)```", readme, re.S))
    shown = re.findall(r"^print.*# (.*)", code, re.M)
    assert shown and script(code).splitlines() == shown


def test_the_docstrings():
    names = {name: getattr(ls, name) for name in ls.__all__} | {"np": np}
    modules = [ls] + [importlib.import_module(f"lifescope.{module.name}")
                      for module in pkgutil.iter_modules(ls.__path__) if module.name != "_core"]
    outcomes = [doctest.testmod(module, extraglobs=names) for module in modules]
    assert sum(outcome.attempted for outcome in outcomes) > 20
    assert not any(outcome.failed for outcome in outcomes)


def test_a_real_notebook_shows_pictures_films_tables_and_progress(tmp_path, monkeypatch):
    for name in "IPYTHONDIR", "JUPYTER_RUNTIME_DIR":
        monkeypatch.setenv(name, str(tmp_path))
    cells = ["import lifescope as ls", SECTIONS["Two-glider collisions"][0][1] + "table",
             'ls.Pattern("pulsar")', 'ls.World("acorn").animate(5)', """
import IPython.display
ls._progress.QUIET_SECONDS = 0
def stop(self, bundle, raw):
    raise KeyboardInterrupt
IPython.display.DisplayHandle.update = stop
try:
    ls.World.soup(256, rule="B2/S").step(10**15)
except KeyboardInterrupt:
    pass"""]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook, timeout=240)
    table, picture, film, progress = (cell.outputs[-1].data for cell in notebook.cells[1:])
    assert "<table" in table["text/html"] and "image/png" in picture
    assert "image/gif" in film["text/html"] and "<progress" in progress["text/html"]
