"""Makes the examples again: plays their replies back through the simulator, at a vendor's pace.

    python -m benchmarks.examples [FILE.obelus ...]

A file replaces the example of its format, and must be of a run on that format's sample. Without one, every
example is played through today's code. Model time and cost are simulated. It takes about six minutes.
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from benchmarks.running import STAGGER_SECONDS, Obelus, sample_command, set_up_django
from briefs.samples import SAMPLES

set_up_django()

from providers.simulator import Simulator  # noqa: E402
from runs.formats import format_named  # noqa: E402
from saved.examples import INDEX, Example, examples  # noqa: E402
from saved.file import SavedRun, unpack  # noqa: E402
from saved.playback import Playback  # noqa: E402

TITLES = {
    "strategy": "Rental e-bikes in Porto",
    "evaluate": "A second opinion on Larder Lane's campaign",
    "ideate": "Campaign ideas for Natter, a language app",
    "council": "Larder Lane's spring push: go or no-go?",
    "campaign": "Launching the Evenfold mattress",
}  # a topic is its own title


def play(obelus: Obelus, env: dict[str, str], name: str, place: int) -> SavedRun:
    time.sleep(place * STAGGER_SECONDS)
    run = json.loads(obelus(*sample_command(name), **env))
    with tempfile.NamedTemporaryFile() as file:
        obelus("save", run["id"], "-o", file.name)
        return unpack(file.read())


def keep(saved: SavedRun) -> Example:
    run, [brief] = saved.run, saved.tables["briefs.Brief"]
    run["model_written"], brief["title"] = True, TITLES.get(run["format"], brief["title"])
    example = Example(
        run["format"],
        brief["title"],
        format_named(run["format"]).answers,
        round(run["seconds"]),
        round(sum((Decimal(call["cost_usd"]) for call in saved.tables["runs.Call"]), Decimal(0)), 2),
    )
    example.path.write_bytes(saved.packed())
    return example


def main() -> None:
    files = list(map(Path, sys.argv[1:])) or [example.path for example in examples()]
    recorded = [unpack(file.read_bytes()) for file in files]
    names, playback = [saved.run["format"] for saved in recorded], Playback.of(recorded)
    with tempfile.TemporaryDirectory() as home, Simulator(playback, pace=1) as simulator:
        obelus = Obelus(home)
        obelus("runs")  # makes the database once, before the runs race to
        with ThreadPoolExecutor(len(names)) as pool:
            played = list(pool.map(partial(play, obelus, simulator.env), names, range(len(names))))
    if playback.unanswered:
        sys.exit(f"No model has answered {', '.join(playback.unanswered)}. Record that format again.")
    index = {example.format: example for example in (*examples(), *map(keep, played))}
    INDEX.write_bytes(to_json([index[name] for name in SAMPLES if name in index], indent=2) + b"\n")


if __name__ == "__main__":
    main()
