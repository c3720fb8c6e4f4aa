"""The fixed words of a document (headings, labels, stock sentences), in the language of its brief."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from babel.dates import format_date
from pydantic import BaseModel
from pydantic_core import to_json

from prose.numerals import locale_for
from prose.references import without_typed_marks
from prose.scanner import scan
from prose.segments import Part, Prose
from provenance.figures import Origin
from provenance.scribe import Voice
from runs.outcomes import StepFailed
from runs.prompts import Prompt
from runs.replies import Line, Name, read_json

if TYPE_CHECKING:
    from runs.context import RunContext

PROMPTS = Path(__file__).parent / "prompts"
COMMON_WORDS = Path(__file__).with_name("wording.toml")
PLACEHOLDER = re.compile(r"\$([a-z_]+)")
PHRASES_PER_CALL = 40  # several short calls in parallel finish sooner than one long one


class Phrase(BaseModel):
    key: Name
    text: Line


class Translation(BaseModel):
    phrases: list[Phrase]


@dataclass(frozen=True)
class Wording:
    language: str
    phrases: Mapping[str, str]

    def __call__(self, key: str, /, **values: Part) -> Prose:
        pieces = PLACEHOLDER.split(self.phrases[key])  # words and placeholders, by turns
        return Prose.of(*(values[piece] if index % 2 else piece for index, piece in enumerate(pieces)))

    def day(self, day: date) -> str:
        return format_date(day, "medium", locale_for("en_GB" if self.language == "en" else self.language))

    def voice(self, origin: Origin, confidence: int = 0, turn: str | None = None) -> Voice:
        words = self.phrases
        basis = words["guess_in_turn" if turn else "guess_unsourced"]
        stock = (words["guess_if_wrong"], words["guess_validate_by"], words["withheld"])
        return Voice(origin, basis, *stock, confidence=confidence, turn=turn)

    def fact_voice(self, source: str, author: str, day: date) -> Voice:
        words = self.phrases
        basis = self("fact_basis", source=source, author=author, date=self.day(day)).spell(str)
        return Voice(
            Origin.SUPPLIED, basis, words["fact_if_wrong"], words["fact_validate_by"], words["withheld"]
        )

    def for_renderers(self) -> dict[str, str]:
        return {key: self.phrases[key] for key in read_words(COMMON_WORDS)}


@cache
def read_words(path: Path) -> dict[str, str]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


async def wording_for(run: "RunContext", language: str, *own_words: Path) -> Wording:
    """A phrase that the model leaves out or spoils stays in English."""
    from runs.context import fan_out  # here, so that printing a document loads no driver

    english = {key: text for path in (COMMON_WORDS, *own_words) for key, text in read_words(path).items()}
    if language == "en":
        return Wording(language, english)

    async def translate_some(number: int, keys: list[str]) -> Translation:
        system = run.words("translate", language=locale_for(language).english_name)
        prompt = Prompt(system, (), to_json([{"key": key, "text": english[key]} for key in keys]).decode())
        read = partial(read_json, Translation)
        return await run.ask(
            f"wording.{number}", "utility", prompt, read, max_tokens=3_000, schema=Translation
        )

    async def translate() -> dict[str, str]:
        keys = list(english)
        starts = range(0, len(keys), PHRASES_PER_CALL)
        replies = await fan_out(
            translate_some(n, keys[i : i + PHRASES_PER_CALL]) for n, i in enumerate(starts, 1)
        )
        phrases = [
            phrase for reply in replies if not isinstance(reply, StepFailed) for phrase in reply.phrases
        ]
        return {
            p.key: p.text
            for p in phrases
            if p.key in english and _is_faithful(p.text, english[p.key], language)
        }

    return Wording(language, english | await run.step("wording", dict[str, str], translate))


def _is_faithful(text: str, english: str, language: str) -> bool:
    """These words bypass the scribe, so they may bring in no number and no mark."""
    return (
        bool(text.strip())
        and sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(english))
        and without_typed_marks(text) == text
        and not any(character.isnumeric() for character in text)
        and not scan(PLACEHOLDER.sub("", text), language)
    )
