"""A plain campaign: thirteen agents one after another, and the work again where Obelus's run redid it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from benchmarks.pipeline.ledger import Ledger, Paid
from benchmarks.pipeline.meter import words
from benchmarks.pipeline.obelus import Made
from benchmarks.pipeline.orders import CONTENTS, Order, Stage, joined, length_of, outline
from departments.agents import AGENTS, COMMS, CREATIVE, MARKETING, THIRTEEN
from departments.heads import Revision
from prose.references import as_shown
from runs.replies import OBJECT_START, Unreadable, read_json

# Besides its own department's work so far, an agent is handed only what it needs.
HANDED = {
    MARKETING: (),
    CREATIVE: ("positioning", "media", "skeptic"),
    COMMS: ("positioning", "concept", "critic"),
}
OWN_READING = {
    "reviewer": ("copy", "art", "intake", "drafter", "reviewer"),
    "design_brief": ("media", "concept", "copy", "art", "reviewer"),
}
ALSO_WRITES = {"media": "register", "intake": "claims"}


def campaign_stages(made: Made) -> Iterator[Stage]:
    times: Counter[str] = Counter()
    for key, reply in turns_taken(made.ledger.calls):
        agent = AGENTS[key]
        times[key] += 1
        colleagues = [other.key for other in THIRTEEN if other.department == agent.department]
        reads = OWN_READING.get(key, (*HANDED[agent.department], *colleagues))
        if agent.parts:
            parts = {name: made.parts[name] for name in (key, ALSO_WRITES.get(key)) if name in made.parts}
            like = joined(parts)
            task = words("agent", name=agent.name, outline=outline(parts, CONTENTS["campaign"]))
            if times[key] > 1:
                task, reads = f"{task}\n\n{words('again')}", (*reads, "reviewer")
        else:
            like = "\n".join(_strings(_first_object(reply)))
            task = words(
                "adversary", name=agent.name, job=CONTENTS["adversaries"][key], words=length_of(like)
            )
        yield [Order(f"{key}.{times[key]}", agent.role, task, like, key, reads)]


def turns_taken(calls: Sequence[Paid]) -> list[tuple[str, str]]:
    """Each agent's turn in order, with its reply. One that was sent back and changed nothing has none."""
    turns: dict[tuple[str, str], str] = {}
    for call in calls:
        match call.step.split("."):
            case [_, key, version, "head"] if AGENTS[key] in THIRTEEN:
                turns[key, version] = call.reply
            case [_, key, version, "revision"] if _changes_something(call.reply):
                turns[key, version] = call.reply
    # Builders that work at once are sent in no fixed order, so between rulings they take the organisation's.
    spells = groupby(turns.items(), lambda turn: (turn[0][1], bool(AGENTS[turn[0][0]].parts)))
    in_order = (sorted(spell, key=lambda turn: list(AGENTS).index(turn[0][0])) for _, spell in spells)
    return [(key, reply) for spell in in_order for (key, _), reply in spell]


def past_the_first_reject(steps: Sequence[str]) -> list[str]:
    """All that is done again but the first piece, and its adversary's second reading."""
    again = [step for step in steps if not step.endswith(".1")]
    reading = next((step for step in again if not AGENTS[step.partition(".")[0]].parts), None)
    return [step for step in again[1:] if step != reading]


def with_one_reject(plain: Ledger, own: Ledger) -> tuple[Ledger, Ledger]:
    """Both sides, less all that they did again after the first reject was answered."""
    least = plain.without(past_the_first_reject([call.step for call in plain.calls]))
    turns = {call.step for call in least.calls}

    def is_further(step: str) -> bool:
        match step.split("."):
            case [_, key, version, *_] if key in AGENTS and version != "1":
                return f"{key}.{version}" not in turns
        return False

    return least, own.without([call.step for call in own.calls if is_further(call.step)])


def _changes_something(reply: str) -> bool:
    try:
        return bool(read_json(Revision, reply).patches)
    except Unreadable:
        return False


def _first_object(reply: str) -> Any:
    start = OBJECT_START.search(reply)
    return json.JSONDecoder(strict=False).raw_decode(reply[start.start() :])[0] if start else reply


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield as_shown(data)
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _strings(value)
