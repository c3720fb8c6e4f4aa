"""The simulator's judged debate: stock arguments that fit any motion, drawn by lot from the prompt."""

import re
import textwrap
from pathlib import Path
from random import Random

from debates.judged.baseline import Preference
from debates.judged.cast import DEBATERS, SIDES
from debates.judged.concluding import ConclusionReply
from debates.judged.framing import Framing
from debates.judged.scoring import Marks, MarkSheet
from debates.simulated.intake import findings_in
from debates.simulated.prompt import SPEAKER, Record, found
from debates.simulated.replies import Reply
from debates.simulated.script import read_toml
from prose.sentences import SENTENCE_END

LINES = read_toml(Path(__file__).with_name("lines.toml"))
LONGEST_MOTION = 200


def reply_to(step: list[str], record: Record) -> Reply:
    match step:
        case ["framing"]:
            return _framing(record.brief)
        case ["opening" | "closing" as kind, seat]:
            return _speech(record, seat, kind, 0)
        case ["rebuttal", number, _, seat]:
            return _speech(record, seat, "rebuttal", int(number))
        case ["scores", kind, *_]:
            return _marks(record, kind)
        case ["conclusion"]:
            outcome = found(r"the outcome is: (\w+)", record.instructions)
            lines = LINES["conclusion"] | LINES["outcome"][outcome]
            return ConclusionReply.model_validate({"outcome": outcome, **lines})
        case ["single"]:
            return str(LINES["single"])
        case ["compare", _]:
            return _preference(record)
    return None


def _framing(topic: str) -> Framing:
    sentences = [" ".join(sentence.split()) for sentence in SENTENCE_END.split(topic) if sentence.strip()]
    motion = next((sentence for sentence in sentences if sentence.endswith("?")), sentences[0])
    return Framing(
        language="en",  # the simulator writes nothing else
        currency=findings_in(topic).currency,
        motion=textwrap.wrap(motion, LONGEST_MOTION, max_lines=1, placeholder="…")[0].removesuffix("."),
        **LINES["framing"],
    )


def _speech(record: Record, seat: str, kind: str, number: int) -> str:
    stock = LINES[seat][kind]
    lines = stock[(Random(record.brief + seat).randrange(len(stock)) + number) % len(stock)]
    argument = lines["argument"]
    if kind == "opening" and (figure := next(iter(record.listed("B")), None)):
        argument += " " + LINES[seat]["figure"].replace("$figure", f"{{{figure.ref}|{figure.text}}}")
    challenge = f"CHALLENGE: {lines['challenge']}\n" if "challenge" in lines else ""
    confidence = Random(record.brief + argument).randint(55, 85)
    return (
        f"SIDE: {SIDES[seat]}\nPOSITION: {lines['position']}\nARGUMENT: {argument}\n"
        f"{challenge}CONFIDENCE: {confidence}"
    )


def _marks(record: Record, kind: str) -> MarkSheet:
    said = (text for tag, text in record.blocks.items() if re.match("opening|rebuttal|closing", tag))
    so_far = "\n".join(said)

    def marks(seat: str, name: str) -> Marks:
        form, luck = Random(record.brief + seat).randint(4, 7), Random(record.brief + seat + so_far)
        return Marks(
            speaker=name,
            reason=f"{luck.choice(LINES['praise'][kind])}, but {luck.choice(LINES['faults'])}.",
            logic=form + luck.randint(0, 2),
            evidence=form + luck.randint(-2, 1),
            novelty=luck.randint(1, 4),
            easy_concession="",
        )

    return MarkSheet(scores=[marks(s.key, s.name) for s in DEBATERS if s.name in SPEAKER.findall(so_far)])


def _preference(record: Record) -> Preference:
    """The same in either order, and with no leaning to the debate."""
    merit = {name: Random(record.brief + record.block(f"answer_{name}")).randint(0, 3) for name in "ab"}
    if merit["a"] == merit["b"]:
        return Preference(reason=LINES["preference"]["tie"], better="tie")
    if merit["a"] > merit["b"]:
        return Preference(reason=LINES["preference"]["a"], better="a")
    return Preference(reason=LINES["preference"]["b"], better="b")
