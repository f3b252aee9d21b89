import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(scope="session")
def outside_data():
    """Real charts and other implementations' values, which are not ours to distribute."""
    if not os.environ.get("HOLDCURVE_TEST_DATA"):
        pytest.skip("HOLDCURVE_TEST_DATA does not name a folder with charts/ and easing-values/")
    return Path(os.environ["HOLDCURVE_TEST_DATA"])
