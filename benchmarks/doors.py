"""Times each feature through the pages, the API and commands, at its usual size and at ten times that."""

import argparse
import json
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.inputs import brief_of
from benchmarks.running import Obelus, serving, set_up_django
from benchmarks.tables import of_goal, table
from benchmarks.timing import COMMAND_GOAL_SECONDS, PAGE_GOAL_SECONDS, timed

# At the usual size. Edits are versions, corrections and scenarios.
BRIEF_PAGES, FACTS, EDITS = 3, 20, 2
SETTLED = ("--market", "Porto", "--product", "e-bikes", "--objective", "12,000 subscribers")
API = "/api/v1"
READS = """
    /briefs/{brief}/ /briefs/{brief}/versions/2/ /briefs/{brief}/check/ /clients/{client}/
    /runs/{run}/ /runs/{run}/replay/ /runs/{run}/document/ /runs/{run}/document/?budget=280000
    /runs/{run}/figures/A1/ /runs/{run}/scenarios/ /runs/{run}/passages/ /runs/{run}/revisions/
    /runs/{run}/client/ /runs/{run}/client/preview/ /search/?q=budget
    /runs/{campaign}/ /runs/{campaign}/document/ /runs/{campaign}/claims/ /runs/{campaign}/client/preview/
    /api/v1/briefs/{brief}/versions/ /api/v1/briefs/{brief}/versions/2/diff/
    /api/v1/runs/{run}/ /api/v1/runs/{run}/events/ /api/v1/runs/{campaign}/
"""
EXPORTS = ("md", "html", "json", "zip", "gamma", "xlsx", "docx", "pptx", "pdf")
FILES = (
    *(f"runs/{{run}}/export/{kind}/" for kind in EXPORTS),
    "runs/{run}/save/",
    "agency/export/",
)
COMMANDS = (
    "facts {name}",
    "whatif {run} budget=280000",
    "scenarios {run}",
    "export {run} --as md",
    "export {campaign} --as md",
    "export {run} --as docx -o {file}",
    "save {run} -o {file}",  # last, since `load` reads it
)
Work = dict[str, Callable[[], object]]


class Desk:
    """A client, a strategy and a campaign, and what people have since done to them."""

    def __init__(self, obelus: Obelus, web: httpx2.Client, size: int, seed: int) -> None:
        self.obelus, self.web, self.serial = obelus, web, count(1)
        name, text = f"Client {size}", brief_of(BRIEF_PAGES * size, seed)
        self.name, self.file = name, Path(obelus.home, "saved.obelus")
        self.client = self.post("clients/", {"name": name})["id"]
        rate = {"value": "EUR 7.50", "unit": "EUR", "source": "Rate card"}
        rates = [rate | {"statement": f"CPM in zone {n}"} for n in range(FACTS * size)]
        self.post(f"clients/{self.client}/facts/", rates)
        options = (*SETTLED, "--budget", "EUR 350k", "--client", name, "--json")
        run, campaign = (json.loads(obelus(do, "-", *options, text=text)) for do in ("debate", "campaign"))
        self.run, self.campaign, self.brief = run["id"], campaign["id"], run["brief"]
        self.revisions = {self.run: 1, self.campaign: 1}
        self.passage = web.get(f"{API}/runs/{self.campaign}/passages/").json()["results"][0]["id"]
        for n in range(EDITS * size):
            edited = text.replace(" the ", f" the {n + 2} ", 20)
            self.post(f"briefs/{self.brief}/versions/", {"text": edited, "based_on": n + 1})
            self.post(f"runs/{self.run}/whatif/", {"values": {"budget": 200_000 + n}, "name": f"Lean {n}"})
            for each in self.revisions:
                self.correct(each)
        lengthen(self.run, size)
        self.revisions[self.run] += 1

    def post(self, path: str, body: object) -> Any:
        answer = self.web.post(f"{API}/{path}", json=body)
        if answer.is_error:
            raise SystemExit(f"{path}: {answer.text}")
        return answer.json()

    def correct(self, run: str) -> None:
        correction = {
            "text": "A plan that goes on" + " and on" * next(self.serial),
            "revision": self.revisions[run],
        }
        passage = "title" if run == self.run else self.passage
        self.revisions[run] = self.post(f"runs/{run}/passages/{passage}/", correction)["number"]

    def publish(self) -> None:
        self.correct(self.run)
        version = {"version": self.web.get(f"{API}/runs/{self.run}/approval/").json()["version"]}
        for step in ("approval", "publication"):
            self.post(f"runs/{self.run}/{step}/", version)

    def clear(self) -> None:
        evidence = {"evidence": f"Letter {next(self.serial)}", "wording": "It is being tested."}
        self.post(f"runs/{self.campaign}/claims/K1/clearance/", evidence)

    def unseen(self, saved: bytes) -> bytes:
        """A file that is known would not be read again, so each has another time in its gzip header."""
        return saved[:4] + next(self.serial).to_bytes(4) + saved[8:]

    def load(self, saved: bytes) -> None:
        self.post("runs/load/", {"file": b64encode(self.unseen(saved)).decode()})

    def load_by_command(self) -> None:
        self.file.write_bytes(self.unseen(self.file.read_bytes()))
        self.obelus("load", str(self.file))

    def reads(self) -> Work:
        what_if = partial(self.post, f"runs/{self.run}/whatif/", {"values": {"budget": 280_000}})
        return self._gets(READS.split()) | {"what-if, by API": what_if}

    def chores(self) -> Work:
        saved = self.web.get(f"{API}/runs/{self.run}/save/").content
        return self._gets([f"{API}/{path}" for path in FILES]) | {
            "load a saved run": partial(self.load, saved),
            "correct a strategy": partial(self.correct, self.run),
            "correct a campaign": partial(self.correct, self.campaign),
            "clear a claim": self.clear,
            "correct, approve and publish": self.publish,
        }

    def commands(self) -> Work:
        typed = {
            f"`obelus {line}`": [word.format(**vars(self)) for word in line.split()] for line in COMMANDS
        }
        work: Work = {name: partial(self.obelus, *words) for name, words in typed.items()}
        return work | {"`obelus load {file}`": self.load_by_command}

    def _gets(self, addresses: list[str]) -> Work:
        return {f"`{each}`": partial(self.web.get, each.format(**vars(self))) for each in addresses}


def lengthen(run_id: str, size: int) -> None:
    """The simulator writes as much for any brief, so its sections are repeated."""
    from accounts.agencies import local_owner
    from exports.models import Deliverable

    with local_owner().tenant():
        stored = Deliverable.objects.filter(run=run_id).latest("pk")
        document = json.loads(stored.document)
        for section in document["sections"]:
            if section["key"] != "register":  # which has grown with the brief
                section["blocks"] *= size
        Deliverable.objects.create(run_id=run_id, document=json.dumps(document), result=stored.result)


def measure(obelus: Obelus, desk: Desk, *, is_warm: bool) -> dict[tuple[str, float], list[str]]:
    cells = {}
    slower = desk.chores() | desk.commands()
    for work, goal, times in ((desk.reads(), PAGE_GOAL_SECONDS, 3), (slower, COMMAND_GOAL_SECONDS, 1)):
        for name, do in work.items():
            try:
                took = timed(obelus, do, times, is_warm=is_warm)
                cells[name, goal] = [of_goal(took.median, goal), of_goal(took.processor, goal)]
            except httpx2.HTTPStatusError as refusal:  # a limit may lie below this size
                cells[name, goal] = [f"**{refusal.response.status_code}**", refusal.response.text[:120]]
    return cells


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.doors", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="another makes other briefs")
    parser.add_argument("--keep", metavar="FOLDER", default="", help="an empty one, for the data, to profile")
    asked = parser.parse_args()
    with serving(home=asked.keep) as (obelus, web):
        set_up_django(obelus.home)
        usual, large = (
            measure(obelus, Desk(obelus, web, size, asked.seed), is_warm=size > 1) for size in (1, 10)
        )
    rows = ([name, f"{goal:g} s", *cells, *large[name, goal]] for (name, goal), cells in usual.items())
    print(table(("time / goal", "goal", "usual", "its processor", "ten times", "its processor"), rows))


if __name__ == "__main__":
    main()
