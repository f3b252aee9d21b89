import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
os.environ["MPLBACKEND"] = "Agg"

RUNS_HERE = {
    "posix": os.name == "posix",
    "linux": sys.platform == "linux",
    "windows": sys.platform == "win32",
}


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are marked for another system."""
    foreign = {name for name, runs in RUNS_HERE.items() if not runs}
    left_out = {item for item in items if foreign & {mark.name for mark in item.iter_markers()}}
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(scope="session")
def outside_data():
    """Real charts and other implementations' values, which are not ours to distribute."""
    if not os.environ.get("HOLDCURVE_TEST_DATA"):
        pytest.skip("HOLDCURVE_TEST_DATA does not name a folder with charts/ and easing-values/")
    return Path(os.environ["HOLDCURVE_TEST_DATA"])
