"""A plain debate: one grounding call, the same parallel rounds, the audit, then synthesis in sequence."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from benchmarks.pipeline.delivered import GROUNDED, unmarked
from benchmarks.pipeline.meter import words
from benchmarks.pipeline.obelus import Made
from benchmarks.pipeline.orders import CONTENTS, Order, Stage, joined, length_of, outline
from debates.panel import PROMPTS
from debates.rounds import TURN_WORDS

GROUNDING = ("working_brief", GROUNDED)
FURTHER_CALLS_BEGIN_AT = {"strategy": ("messaging", "roadmap")}
SYNTHESIS = "synthesis"


def debate_stages(made: Made) -> Iterator[Stage]:
    contents = CONTENTS["debate"] | CONTENTS.get(made.format, {})
    # Where Obelus grounds nothing, a grounding call would add text that it does not deliver.
    if ground := {key: made.parts[key] for key in GROUNDING if key in made.parts}:
        task = words("ground", outline=outline(ground, contents))
        yield [Order("ground", "builder", task, joined(ground), "working_brief")]
    turns = [turn for turn in made.data["turns"] if turn["step"].startswith("round.")]
    for _, spoken in groupby(turns, lambda turn: turn["round"]):
        yield [_turn(turn, made.format, turns[-1]["round"]) for turn in spoken]
    flags = "\n".join(
        f"- {f['severity']} ({f['missed_by']}): {unmarked(f['text'])}" for f in made.data["flags"]
    )
    yield [Order("audit", "adversary", words("audit", words=length_of(flags)), flags or "None.", "audit")]
    keys = [key for key in made.parts if key not in GROUNDING]
    whole = ", ".join(made.parts[key].title for key in keys)
    for number, own in enumerate(_split(keys, FURTHER_CALLS_BEGIN_AT.get(made.format, ())), 1):
        parts = {key: made.parts[key] for key in own}
        task = words("synthesis", whole=whole, outline=outline(parts, contents))
        yield [Order(f"{SYNTHESIS}.{number}", "synthesiser", task, joined(parts), f"{SYNTHESIS}_{number}")]


def _turn(turn: dict[str, Any], name: str, rounds: int) -> Order:
    task = words(
        "turn",
        seat=turn["name"],
        mandate=(PROMPTS / "seats" / f"{turn['seat']}.txt").read_text(encoding="utf-8").strip(),
        question=CONTENTS["questions"][name],
        number=turn["round"],
        rounds=rounds,
        words=TURN_WORDS,
    )
    labels = {"POSITION": "position", "ARGUMENT": "reasoning", "CHALLENGE": "challenge"}
    said = [f"{label}: {unmarked(turn[key])}" for label, key in labels.items()]
    text = "\n".join([*said, f"CONFIDENCE: {turn['confidence']}"])
    return Order(turn["step"], "builder", task, text, turn["step"].replace(".", "_"))


def _split(keys: Sequence[str], at: Sequence[str]) -> list[Sequence[str]]:
    return [keys[start:end] for start, end in pairwise([0, *map(keys.index, at), len(keys)])]
