import gc

import pytest

from tests.qt.conftest import controller, gm, themed  # noqa: F401


@pytest.fixture(autouse=True)
def earlier_windows_gone():
    """Qt may crash if one is collected while a later one is in the middle of a key press."""
    gc.collect()
