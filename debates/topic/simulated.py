"""What the simulator says on a panel. It knows nothing of any topic, so its personas argue about method."""

import re
import textwrap
import zlib
from pathlib import Path
from typing import Any

from briefs.fields import CLARIFIED
from debates.simulated.intake import findings_in
from debates.simulated.prompt import SPEAKER, Record, found
from debates.simulated.replies import Reply
from debates.simulated.script import Script, read_toml
from debates.topic.clashes import Steer
from debates.topic.closing import CommonGround
from debates.topic.concluding import SummingUp
from debates.topic.framing import Framing
from debates.topic.options import MOST_PERSONAS
from debates.topic.personas import Casting, Sketch
from debates.topic.pressure import Pressure
from debates.topic.recasting import Recast
from prose.references import without_figures

PROSE = read_toml(Path(__file__).with_name("simulated.toml"))
PARTS = ("champion", "bystander", "operator")  # played in the order of the cast, the skeptic aside
PASSAGE = re.compile(r"^(\[\d+\]).*? passage: (.+?)\.?$", re.MULTILINE)
FEWEST_CLEAR_WORDS = 3
MOTION_CHARACTERS, TITLE_CHARACTERS = 240, 90


def reply_to(step: list[str], record: Record) -> Reply:
    if step == ["frame"]:
        return _frame(record)
    if step[0] == "cast":
        return _cast(record)
    stage = Stage(record)
    match step:
        case ["research", _] | ["recast", "research", _]:
            return stage.script.say(PROSE["notes"])
        case ["steer", number, *_]:
            return stage.steer(int(number))
        case ["recast", "decision"]:
            return Recast(leaves="", joins=_sketch("newcomer", record))
        case ["pressure", "decision"]:
            leader, *others = (name for name, part in stage.parts.items() if part != "skeptic")
            return Pressure(front_runner=leader, weakest=[leader, *others][-1], question=PROSE["hardest"])
        case ["closing", "decision"]:
            return CommonGround(points=PROSE["points"])
        case ["summing_up"]:
            return stage.summing_up()
    return stage.turn(closing=step[0] == "closing") if record.block("your_persona") else None


def _frame(record: Record) -> Framing:
    latest = " ".join(record.brief.split(CLARIFIED)[-1].split())
    sentences = re.split(r"(?<=[.?!]) ", latest)
    asked = next((sentence for sentence in sentences if sentence.endswith("?")), sentences[0])
    motion = textwrap.shorten(without_figures(asked, "en"), MOTION_CHARACTERS, placeholder=" …")
    vague = len(latest.split()) < FEWEST_CLEAR_WORDS and CLARIFIED not in record.brief
    kind = next(
        (kind for kind, cue in PROSE["cues"].items() if re.search(cue, latest, re.IGNORECASE)), "exploration"
    )
    return Framing.model_validate(
        {
            "language": "en",
            "currency": findings_in(record.brief).currency,
            "question": PROSE["question"] * vague,
            "reading": PROSE["reading"] * vague,
            "type": kind,
            "title": asked if len(asked) <= TITLE_CHARACTERS else "",
            "motion": asked if len(asked) <= MOTION_CHARACTERS else motion,
            "stakes": PROSE["stakes"],
        }
    )


def _sketch(part: str, record: Record, **changes: Any) -> Sketch:
    names = PROSE[part]["names"]
    name = names[zlib.crc32(ascii([record.brief, record.block("directions")]).encode()) % len(names)]
    return Sketch(**{**PROSE[part], "given": 0, "name": name, "skeptic": part == "skeptic", **changes})


def _cast(record: Record) -> Casting:
    given = sum(tag.startswith("given_") for tag in record.blocks)
    size = min(max(given, len(PARTS) - ("three personas" in record.instructions)) + 1, MOST_PERSONAS)
    parts = [*(PARTS * 2)[: size - 1], "skeptic"]
    return Casting(personas=[_sketch(p, record, given=n * (n <= given)) for n, p in enumerate(parts, 1)])


class Stage:
    def __init__(self, record: Record) -> None:
        self.record, self.script = record, Script(record.currency, [])
        cast = re.findall(r"^Name: (.+?)( \(the skeptic\))?$", record.block("cast"), re.MULTILINE)
        parts = iter(PARTS * 2)
        self.parts = {name: "skeptic" if skeptic else next(parts) for name, skeptic in cast}
        if newcomer := found(r"^Name: (.+)$", record.block("newcomer")):
            self.parts[newcomer] = "newcomer"
        self.script.learn({part: name for name, part in reversed(self.parts.items())})
        self.standing = dict(re.findall(r"^- (.+): (for|against|mixed)$", record.instructions, re.MULTILINE))

    def steer(self, number: int) -> Steer:
        names = list(self.standing)
        first = names[(number - 1) % len(names)]
        others = [name for name in (names if number > 1 else names[::-1]) if name != first]
        others.sort(key=lambda name: (self.standing[name] == self.standing[first], self._turns_of(name)))
        questions = PROSE["questions"]
        state = (
            "exhausted"
            if number == len(questions) or (number > 1 and len(names) <= len(PARTS))
            else "divided"
        )
        return Steer(state=state, question=questions[number - 1], first=first, second=others[0])

    def turn(self, *, closing: bool) -> str:
        name = found(r"^Name: (.+?)(?: \(the skeptic\))?$", self.record.block("your_persona"))
        part, spoken = PROSE[self.parts[name]], self._turns_of(name)
        position, argument, answer = (
            part["closing"] if closing else part["turns"][spoken % len(part["turns"])]
        )
        passages = dict(
            zip(("champion", "skeptic"), PASSAGE.findall(self.record.block("research")), strict=False)
        )
        if not spoken and (cited := passages.get(self.parts[name])):
            argument += f" {cited[1]} {cited[0]}."
        other = found(r"the person you answer \((.+?)(?: or |\)\.)", self.record.instructions)
        lines = {
            "POSITION": position,
            "ARGUMENT": argument,
            "CHALLENGE": f"{other}: {answer}" if other else answer,
            "CONFIDENCE": part["confidence"] - spoken * 2,
            "SIDE": part["side"],
            "CONCEDES": part["concedes"] if closing else "none",
            "ASSENTS": part["assents"] if closing else "",
        }
        return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)

    def summing_up(self) -> SummingUp:
        words, say = PROSE["summing_up"], self.script.say
        exploring = "recommend nothing" in self.record.instructions
        return SummingUp.model_validate(
            {
                **words,
                "tensions": [
                    {"issue": issue, "text": say(text)} for issue, text in words["tensions"].items()
                ],
                "strongest": [{"name": n, "argument": PROSE[p]["strongest"]} for n, p in self.parts.items()],
                "answers": [
                    {"number": number, "text": PROSE["answer"]}
                    for number, _ in enumerate(self.record.block("members_questions").splitlines(), 1)
                ],
                **(words["exploring"] if exploring else {}),
            }
        )

    def _turns_of(self, name: str) -> int:
        return sum(SPEAKER.findall(text).count(name) for text in self.record.blocks.values())
