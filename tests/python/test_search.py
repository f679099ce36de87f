import concurrent.futures
import contextlib
import gzip
import json
import multiprocessing
import pathlib
import signal
import subprocess
import sys
import time

import distributed
import pandas as pd
import pytest

import lifescope as ls

ROOT = "k_lifescope"


def test_a_search_counts_what_its_soups_leave():
    found = ls.search(20, root=ROOT, first=5)
    counts = {}
    for index in range(5, 25):
        for row in ls.census(f"soup:C1/{ROOT}{index}", 20_000).objects:
            counts[row.apgcode] = counts.get(row.apgcode, 0) + row.count
    table = pd.DataFrame(found.objects)
    assert dict(zip(table.apgcode, table["count"])) == counts
    assert (found.root, found.rule, found.symmetry, found.soups) == (ROOT, "B3/S23", "C1", 20)
    rarest = found.objects[-1]
    assert rarest.apgcode in [row.apgcode for row in ls.census(rarest.samples[0], 20_000).objects]
    found.save("haul.txt")
    found.save("haul.txt.gz")
    with gzip.open("haul.txt.gz", "rt") as packed:
        assert packed.read() == found.haul
    with pytest.raises(ValueError, match="plain text"):
        found.save("haul.csv")
    assert f"@ROOT {ROOT}" in pathlib.Path("haul.txt").read_text()


@pytest.mark.parametrize("make", [
    lambda: concurrent.futures.ThreadPoolExecutor(2),
    lambda: concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))])
def test_an_executor_gives_the_same_result(make, monkeypatch):
    monkeypatch.setattr(ls._search, "MOST_PENDING", 3)
    plan = dict(root=ROOT, first=7, symmetry="C2_4", rule="B3/S238")
    with make() as executor:
        shared = ls.search(300, executor=executor, batch=37, **plan)
    assert shared == ls.search(300, **plan) and shared.soups == 300


def test_an_explosive_rule_stops_the_search():
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        for executor in None, pool:
            with pytest.warns(UserWarning, match="explosive"):
                found = ls.search(10**9, root=ROOT, rule="B2/S", executor=executor)
            assert found.explosive and found.soups <= 16 and found.unsettled


@pytest.mark.parametrize("shares", [False, True])
def test_ctrl_c_keeps_the_soups_that_are_done(shares):
    def press(activity, done):
        if done > 0:
            signal.raise_signal(signal.SIGINT)

    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        with pytest.raises(ls.SearchInterrupted) as caught:
            ls.search(10**12, root=ROOT, executor=pool if shares else None, progress=press)
    found = caught.value.result
    assert found == ls.search(found.soups, root=ROOT)


@pytest.mark.parametrize("name, value", [
    ("soups", 0), ("first", -1), ("root", "a b"), ("symmetry", "C3"), ("rule", "B0/S"),
    ("rule", "B3/S23:T9,9"), ("threads", 0), ("executor", 2), ("batch", 5)])
def test_a_bad_argument_of_a_search_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name}"):
        ls.search(**{"soups": 1, name: value})


@contextlib.contextmanager
def dask(*arguments):
    process = subprocess.Popen([sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1",
                                "--no-dashboard", "--dashboard-address", "127.0.0.1:0"])
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def scheduler_address(process, file):
    while process.poll() is None:
        with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
            return json.loads(file.read_text())["address"]
        time.sleep(0.05)
    pytest.fail("the scheduler ended")


def test_dask_gives_the_same_result_when_a_worker_is_killed(tmp_path, script):
    soups, file = 6000, tmp_path / "scheduler.json"
    with contextlib.ExitStack() as stack:
        scheduler = stack.enter_context(
            dask("scheduler", "--port", "0", "--scheduler-file", str(file)))
        address = scheduler_address(scheduler, file)
        workers = {name: stack.enter_context(dask(
            "worker", address, "--name", name, "--nthreads", "1", "--no-nanny",
            "--local-directory", str(tmp_path))) for name in ("stays", "dies")}
        client = stack.enter_context(distributed.Client(address))
        client.wait_for_workers(2, timeout=120)

        class Executor(concurrent.futures.Executor):
            """Dask's, except that the victim kills itself in the first batch that it is given."""

            def submit(self, function, *arguments):
                def run():
                    if distributed.get_worker().name == "dies" and not arguments[-1]:
                        signal.raise_signal(signal.SIGKILL)
                    return function(*arguments)
                return executor.submit(run)

        executor = client.get_executor()
        found = ls.search(soups, root=ROOT, executor=Executor(), batch=250)
        assert workers["dies"].wait(60) == -signal.SIGKILL and workers["stays"].poll() is None
        assert ls.search(100, root=ROOT, executor=executor) == ls.search(100, root=ROOT)

        manual = (pathlib.Path(__file__).parents[2] / "docs" / "search.md").read_text()
        example = manual.split("```python\n")[1].split("```")[0]
        script(example.replace("tcp://HOST:8786", address).replace("10**7", "100"))
        assert "@NUM_SOUPS 100\n" in pathlib.Path("haul.txt").read_text()
    assert found == ls.search(soups, root=ROOT) and found.soups == soups
