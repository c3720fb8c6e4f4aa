"""Does writing in parallel cost quality? A model reads both documents, unnamed and in both orders."""

import asyncio
import json
import os
import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel

from benchmarks.pipeline import obelus, plain, tables
from benchmarks.pipeline.delivered import unmarked
from benchmarks.pipeline.meter import Meter, Purse, Stopped, chosen_models, metered, words
from benchmarks.pipeline.plain_campaign import past_the_first_reject
from benchmarks.pipeline.plain_debate import GROUNDING, SYNTHESIS
from departments.agents import AGENTS
from runs.prompts import quoted
from runs.replies import Unreadable, read_json

SIDES = ("parallel", "sequential")
KINDS = ("contradictions", "repetitions")
NOT_COMPARED = (*GROUNDING, "register", "claims", "standing")  # lists, which would also give a side away
SECTION = re.compile(r"^## +(?:\d+\. *)?(.+?) *$", re.MULTILINE)
TELLS = re.compile(r"<br>Answers audit flag[^|]*|### Unresolved dissent\n\n.*\n\n")  # Obelus's fixed words
JUDGE_TOKENS = 8_000


class Pair(BaseModel):
    first: str
    second: str
    why: str


class Faults(BaseModel):
    contradictions: list[Pair]
    repetitions: list[Pair]


class Judgement(BaseModel):
    one: Faults
    two: Faults


def write(name: str, folder: Path, limit_usd: Decimal) -> None:
    """A strategy keeps the example's grounding, debate and audit, so that only the writing differs."""
    chosen_models(os.environ)
    made = obelus.play(name, 0, {})
    stages, given = plain.stages_like(made), {}
    if name == "campaign":
        skipped = past_the_first_reject([order.step for (order,) in stages])
        stages = [stage for stage in stages if stage[0].step not in skipped]
    else:
        given = {o.step: o.like for stage in stages for o in stage if not o.step.startswith(SYNTHESIS)}
    filed, _ = plain.run(made, stages, os.environ, Purse(limit_usd), given)
    asked = {part.title.casefold(): part.title for part in made.parts.values()}

    def as_asked(heading: re.Match[str]) -> str:
        """A heading of the model's own stays inside its section."""
        title = asked.get(heading[1].casefold())
        return f"## {title}" if title else f"#{heading[0]}"

    replies = (text for key, text in filed.items() if key.startswith(SYNTHESIS) or _builds(key))
    in_sequence = (SECTION.sub(as_asked, text) for text in replies)
    titles = [part.title for key, part in made.parts.items() if key not in NOT_COMPARED]
    folder.mkdir(parents=True, exist_ok=True)
    for side, texts in zip(SIDES, ((part.text for part in made.parts.values()), in_sequence), strict=True):
        (folder / f"{name}.{side}.md").write_text(anonymous(texts, titles), encoding="utf-8")


def _builds(key: str) -> bool:
    return key in AGENTS and bool(AGENTS[key].parts)


def sections_of(text: str) -> list[tuple[str, str]]:
    _, *pieces = SECTION.split(text)
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def anonymous(texts: Iterable[str], titles: list[str]) -> str:
    """The same sections on both sides, with no marks, and one typography."""
    found = dict(section for text in texts for section in sections_of(text))
    if missing := [title for title in titles if title not in found]:
        raise Stopped(f"A document lacks these sections: {', '.join(missing)}.")
    text = unmarked("\n\n".join(f"## {title}\n\n{found[title].strip()}" for title in titles))
    text = TELLS.sub("", text).replace("<br>", "; ").translate(str.maketrans("“”‘’\u00a0", "\"\"'' "))
    return re.sub(r"^\|[ :|-]+\|\n| +$", "", text, flags=re.MULTILINE) + "\n"


def judge(name: str, folder: Path, limit_usd: Decimal) -> None:
    try:
        texts = {side: (folder / f"{name}.{side}.md").read_text(encoding="utf-8") for side in SIDES}
    except FileNotFoundError as error:
        raise Stopped(f"There is no {error.filename}. Make it with `write {name} {folder}`.") from None
    orders = (SIDES, SIDES[::-1])

    async def ask(meter: Meter, number: int) -> str:
        shown = [
            quoted(f"document_{n}", texts[s]) for n, s in zip(("one", "two"), orders[number], strict=True)
        ]
        return await meter.ask(f"judge.{number}", "adversary", "", shown, words("judge"), JUDGE_TOKENS)

    async def ask_both(meter: Meter) -> list[str]:
        return await asyncio.gather(*(ask(meter, number) for number in range(len(orders))))

    rows, findings = [], []
    for order, reply in zip(orders, metered(os.environ, Purse(limit_usd), ask_both)[0], strict=True):
        try:
            judgement = read_json(Judgement, reply)
        except Unreadable as error:
            raise Stopped(f"The judge's reply could not be used. {error}") from None
        for side, place, (_, faults) in zip(order, ("first", "second"), judgement, strict=True):
            kept = {kind: [p for p in pairs if stands(p, texts[side])] for kind, pairs in faults}
            dropped = sum(len(pairs) - len(kept[kind]) for kind, pairs in faults)
            counts = (len(texts[side].split()), *(len(kept[kind]) for kind in KINDS), dropped)
            rows.append([side, place, *(f"{count:,}" for count in counts)])
            findings += [{"side": side, "read": place, "kind": k, **dict(p)} for k in KINDS for p in kept[k]]
    (folder / f"{name}.findings.json").write_text(json.dumps(findings, indent=2), encoding="utf-8")
    print(f"Model-judged. The quotations are in {folder / name}.findings.json.\n")
    print(tables.table((name, "read", "words", *KINDS, "misquoted, so not counted"), sorted(rows)))


def stands(pair: Pair, text: str) -> bool:
    """Whether both passages are really there, in different sections."""

    def letters(passage: str) -> str:
        return "".join(filter(str.isalnum, passage.casefold()))

    sections = [letters(body) for _, body in sections_of(text)]
    first, second = (
        {place for place, body in enumerate(sections) if quote and quote in body}
        for quote in map(letters, (pair.first, pair.second))
    )
    return bool(first and second) and len(first | second) > 1
