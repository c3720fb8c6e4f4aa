"""Whole runs in which the model plants numbers anywhere in any reply.

Each planted number is unique, so the test finds it by plain search, with no help from the scanner.
"""

import json
import random
import re
from itertools import count

import pytest

from exports.markdown import to_markdown
from exports.run_json import run_json
from prose.references import REFERENCE
from tests.web.visiting import address, visitor, words

PLANTS = {
    "bare": "{n:,} riders",
    "money": "EUR {n:,}",
    "forged mark": "{n:,}†A1",
    "forged choice": "{n:,}=",
    "bold": "**{n:,}** riders",
    "dangling": "{{A999|{n:,}}}",
    "stated, but changed": "{{B2|EUR {n:,}}}",
    "stated, but absent": "{{B999|{n:,}}}",
    "wrong kind": "{{B2|{n:,}x}}",
    "dressed as a formula": "{{= {n}|{n:,}}}",
    "inside a formula": "{{= B1 * {n} / B1|{n:,}}}",
    "beside a true value": "{{B1|900 or {n:,}}}",
    "unclosed": "{{B2|EUR {n:,}",
}
# Where code reads an id, a date or a choice. A number planted there just fails validation.
NOT_PROSE = {
    *("language", "currency", "quote", "amount", "unit", "target", "funnel", "universe", "rates", "in_force"),
    *("kind", "fixed_amount", "starts", "ends", "kill_on", "by", "direction", "left", "relation", "right"),
    *("id", "seat", "severity", "missed_by", "entries"),
}
MARK_BY_STEP = {"ground": "†A", "round": "§D"}


class Planter:
    def __init__(self, seed):
        self.seed, self.numbers, self.planted = seed, count(77_001), {}

    def for_step(self, step):
        chance = random.Random(f"{self.seed}{step}")

        def in_text(text, likelihood):
            spaces = [
                m.start()
                for m in re.finditer(r"(?<=[a-z]) (?=[a-z])", REFERENCE.sub(lambda r: "_" * len(r[0]), text))
            ]
            for place in sorted(
                chance.sample(spaces or [len(text)], 1) * (chance.random() < likelihood), reverse=True
            ):
                kind, number = chance.choice(list(PLANTS)), next(self.numbers)
                self.planted[number] = (kind, step)
                text = f"{text[:place]}, so {PLANTS[kind].format(n=number)}, then{text[place:]}"
            return text

        def in_json(data, key=None):
            if key in NOT_PROSE:
                return data
            if isinstance(data, dict):
                return {name: in_json(value, name) for name, value in data.items()}
            if isinstance(data, list):
                return [in_json(item) for item in data]
            return in_text(data, 0.3) if isinstance(data, str) else data

        def rewrite(reply):
            if reply.lstrip().startswith('{"') or reply.lstrip().startswith("{\n"):
                return json.dumps(in_json(json.loads(reply)))
            return "\n".join(
                in_text(line, 0.5) if re.search("[a-z]{3}", line) else line for line in reply.split("\n")
            )

        return rewrite

    def marks_for(self, number):
        kind, step = self.planted[number]
        if kind in ("dangling", "stated, but absent"):
            return "?A999" if kind == "dangling" else "?B999"
        return MARK_BY_STEP.get(step.removeprefix("repair.").partition(".")[0], "‡S")


def prose_in(data, key=None):
    if key in ("calls", "figures"):  # raw replies, and figures whose mark is a field of its own
        return []
    if isinstance(data, dict):
        return [text for name, value in data.items() for text in prose_in(value, name)]
    if isinstance(data, list):
        return [text for item in data for text in prose_in(item)]
    return [data] if isinstance(data, str) else []


@pytest.mark.parametrize("seed", range(4))
def test_no_export_shows_a_planted_number_without_its_mark(agency, simulator, seed):
    clean = agency.run()
    planter = Planter(seed)
    for step in simulator.steps_called:
        for key in (step, f"repair.{step}"):
            simulator.rewrite(key, planter.for_step(key))

    edition = agency.run()

    assert (clean.run.status, edition.run.status) == ("done", "done"), edition.run.error
    with agency.planner.tenant():
        run = run_json(edition)
    reader = visitor(agency.planner)
    exports = {
        "md": to_markdown(edition),
        "json": "\n".join(prose_in(run)),
        "pages": " ".join(words(reader.get(address(edition.run, page))) for page in ("", "document/")),
    }
    for name, text in exports.items():
        found = {
            (77_000 + int(match[1]), match[2])
            for match in re.finditer(r"(?<![\d,.])77,?(\d{3})x?(?![\d]|[,.]\d)(.{0,6})", text)
        }
        planted = {(number, mark) for number, mark in found if number in planter.planted}
        assert len(planted) > 30, name
        for number, mark in planted:
            assert mark.startswith(planter.marks_for(number)), (name, number, mark, planter.planted[number])
    for figure in run["figures"]:
        if figure["origin"] == "stated":
            assert figure["text"] in ("900", "EUR 350k", "12,000")
    for glyph, ref in re.findall(r"([†§‡])([ADS]\d+)", exports["md"]):
        assert f"\n| {ref} | " in exports["md"], f"{glyph}{ref} is cited but not in the register"
