"""What a step adds to the battle file."""

from tests.benchmarks.timing import Result
from tests.storage.campaign import bytes_per_wound, campaign

_WOUNDS = 400


def wound():
    large, small, crowded = (
        bytes_per_wound(campaign(*size), _WOUNDS) for size in ((10, 200), (1, 20), (1, 200))
    )
    return Result(large, small, f"{crowded:,.0f} bytes with all 200 on one map")
