"""One key with a rate limit, two workers, and more runs than the limit has room for."""

import asyncio
import time
from statistics import median

from benchmarks.engine.bench import Bench, Row

PACE = 0.1
REQUESTS_A_MINUTE = 300  # for each model
LEFT = 0.03  # as when the key has been busy for some time
START_SECONDS = 3
MOST_REFUSED = 0.05


async def limited(bench: Bench, runs: int = 12) -> list[Row]:
    return [await _crowd(bench, runs, tells) for tells in (True, False)]


async def _crowd(bench: Bench, runs: int, tells: bool) -> Row:
    """One agency starts `runs`, and then another starts one."""
    large, small = bench.agencies[:2]

    async def start(agency_is_large: bool, after_seconds: float) -> tuple[str, float]:
        await asyncio.sleep(after_seconds)
        run = await bench.run(large if agency_is_large else small)
        return run.status, run.seconds

    bench.simulator.pace, began = PACE, time.monotonic()
    limit = bench.simulator.limit_rate(requests=REQUESTS_A_MINUTE, left=LEFT, tells=tells)
    starts = [start(True, number * START_SECONDS / runs) for number in range(runs)]
    *many, one = ended = await asyncio.gather(*starts, start(False, START_SECONDS))
    bench.simulator.reset()
    bench.simulator.pace = 1
    done = sum(status == "done" for status, _ in ended)
    result = (
        f"{limit.refused} refused for {limit.taken} taken; {done} of {runs + 1} runs finished in "
        f"{time.monotonic() - began:.0f} s; the lone run took {one[1]:.0f} s, "
        f"the others {median(seconds for _, seconds in many):.0f} s"
    )
    is_met = done == runs + 1 and limit.refused <= MOST_REFUSED * limit.taken
    measure = f"a limited key whose vendor {'says' if tells else 'does not say'} what is left"
    return Row(measure, result, f"{MOST_REFUSED:.0%} refused", is_met)
