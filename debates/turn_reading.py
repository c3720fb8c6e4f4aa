"""Reading a turn, however far its format has drifted from the one that was asked for."""

import re
from decimal import Decimal
from functools import cache
from typing import TypeVar

from pydantic import BaseModel, field_validator

from provenance.assumed import Confidence
from runs.replies import OBJECT_START, Line, Passage, Unreadable, not_blank, read_json, validated

SYNONYMS = {
    "position": "position|stance",
    "argument": "argument|reasoning|rationale",
    "challenge": "challenges?|dispute",
    "confidence": "confidence(?: score| level)?",
}
_DECORATION = r"[ \t*_#>-]{0,8}"
SCORE = re.compile(r"((?:(?<![\w-])-)?\d{1,9}(?:[.,]\d{1,3})?)(?:\s?(?:/|out of|of|in)\s?(10|100|5)\b)?")
# Stars and underscores that hug a word are emphasis; a star between spaces or ids is a formula's.
EMPHASIS = re.compile(r"(\{[^{}]{0,620}\})|\*\*|__|`|(?<!\w)\*(?=\w)|(?<=[\w.])\*(?!\w)")


class TurnReply(BaseModel):
    position: Line
    argument: Passage
    challenge: Line = ""
    confidence: Confidence

    _says_something = field_validator("position", "argument")(not_blank)

    @field_validator("confidence", mode="before")
    @classmethod
    def _out_of_a_hundred(cls, written: object) -> int:
        if not (score := SCORE.search(str(written))):
            raise ValueError("give a whole number from 0 to 100")
        value = Decimal(digits := score[1].replace(",", "."))
        scale = int(score[2] or 0) or (1 if "." in digits and value <= 1 else 100)
        return round(value * 100 / scale)


Reply = TypeVar("Reply", bound=TurnReply)


@cache
def label_of(shape: type[TurnReply]) -> re.Pattern[str]:
    """A label opens a line and ends in a colon, a dash or nothing. In capitals it may be anywhere."""
    names = "|".join(f"(?P<{field}>{SYNONYMS.get(field, field)})" for field in shape.model_fields)
    return re.compile(
        rf"(?:^{_DECORATION}(?:\d[.)])?{_DECORATION}(?:my )?|[*_]{{0,2}}(?=(?-i:[A-Z]{{4,10}}[*_]{{0,2}}:)))"
        rf"(?:{names})(?P<aside> ?\([^()\n]{{1,40}}\)| to [A-Za-z ]{{1,20}}?)?[*_]{{0,2}}"
        r"(?:[ \t]{0,2}[:=][*_]{0,2}|[ \t][—–-][ \t]|[ \t]{0,4}$)",
        re.IGNORECASE | re.MULTILINE,
    )


def read_turn(reply: str, shape: type[Reply]) -> Reply:
    """A field that a subclass adds is read under its own name as a label."""
    text = re.sub(r"^```\w*$", "", reply.replace("\r\n", "\n"), flags=re.MULTILINE)
    labels = list(label_of(shape).finditer(text))
    if OBJECT_START.search(text[: labels[0].start()] if labels else text):
        return read_json(shape, text)
    if not labels:
        raise Unreadable(f"It has none of the labels {', '.join(shape.model_fields).upper()}.")
    fields: dict[str, str] = {}
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), len(text)], strict=True):
        field = next(field for field in shape.model_fields if label[field])
        words = EMPHASIS.sub(lambda match: match[1] or "", text[label.end() : end]).strip()
        if field == "challenge" and label["aside"]:  # "Challenge (to Brand):" names its seat in the label
            words = f"{label['aside'].strip(' ()').removeprefix('to ')}: {words}"
        fields[field] = " ".join(f"{fields.get(field, '')} {words}".split())
    return validated(shape, fields)
