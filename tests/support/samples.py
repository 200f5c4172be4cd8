"""How many cases the random tests try. They are seeded, so a run repeats exactly.

`SAMPLE_FACTOR=5 make test` tries five times as many.
"""

import os

_FACTOR = int(os.environ.get("SAMPLE_FACTOR", "1"))


def sample(size):
    return size * _FACTOR
