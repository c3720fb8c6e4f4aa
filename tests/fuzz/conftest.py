import os
import random
from dataclasses import dataclass

import pytest


@dataclass
class Effort:
    is_long: bool
    seed: int

    def __call__(self, quick, long):
        return long if self.is_long else quick


@pytest.fixture(params=["quick", pytest.param("long", marks=pytest.mark.long_fuzz)])
def effort(request):
    is_long = request.param == "long"
    seed = int(os.environ.get("FUZZ_SEED", random.randrange(10**6) if is_long else 0))
    print(f"To try the same again, set FUZZ_SEED={seed}")
    return Effort(is_long, seed)
