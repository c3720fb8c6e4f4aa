"""Filling in prepared prose.

`$name` is a phrase, and `$Name` the same with a capital. `{name}` is a figure, `{= a / b}` a sum over figures
and `{% a / b}` one that gives a share; each comes out as the reference that a careful model would write.
A sentence that needs something which the prompt did not show is left out.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from debates.simulated.prompt import Shown
from prose import formulas
from prose.units import COUNT, PERCENT, unit_with
from provenance.figures import Figure, Origin
from provenance.register import Register

PHRASE = re.compile(r"\$([A-Za-z_]+(?:\.[a-z_]+)*)")
FIGURE = re.compile(r"\{([=%] )?([a-z(][^{}|]*)\}")
SENTENCE_BREAK = re.compile(r"(?<=[.?!]) (?=[A-Z${“])")
OWN_IDS_FROM = 100_000  # sums worked out here must not take an id that the prompt uses


class NotShown(LookupError):
    pass


class Script:
    def __init__(self, currency: str, figures: Iterable[Shown]) -> None:
        self.register = Register("en", currency, dict.fromkeys("CPS", OWN_IDS_FROM))
        self.phrases: dict[str, str] = {}
        self.refs: dict[str, str] = {}
        for figure in figures:
            self.show(figure)

    def show(self, figure: Shown) -> None:
        # Only value and unit matter to a sum, so every figure may pass for a choice.
        self.register.add(
            Figure(
                ref=figure.ref, origin=Origin.PLANNED, text=figure.text, value=figure.value, unit=figure.unit
            )
        )

    def learn(self, phrases: Mapping[str, Any], within: str = "") -> None:
        """A table inside `phrases` gives dotted names, such as `$core.name`."""
        for name, phrase in phrases.items():
            if isinstance(phrase, Mapping):
                self.learn(phrase, f"{within}{name}.")
            elif isinstance(phrase, date):
                self.phrases[within + name] = f"{phrase.day} {phrase:%B}"
            elif isinstance(phrase, str):
                self.phrases[within + name] = phrase

    def call(self, name: str, figure: Shown | str | None) -> None:
        if figure:
            self.refs[name] = figure if isinstance(figure, str) else figure.ref

    def say(self, text: str) -> str:
        return "\n".join(
            " ".join(self._each(SENTENCE_BREAK.split(line))) for line in text.split("\n")
        ).strip()

    def say_all(self, texts: Iterable[str]) -> list[str]:
        return [said for text in texts if (said := self.say(text))]

    def say_fields(self, table: Mapping[str, Any]) -> dict[str, Any]:
        return {key: self.say(value) if isinstance(value, str) else value for key, value in table.items()}

    def first_of(self, texts: Iterable[str]) -> str:
        """The first that can be said whole."""
        return next(self._each(texts), "")

    def _each(self, texts: Iterable[str]) -> Iterator[str]:
        for text in texts:
            with suppress(NotShown):
                yield FIGURE.sub(self._reference, PHRASE.sub(self._phrase, text))

    def _phrase(self, match: re.Match[str]) -> str:
        name = match[1]
        if name.lower() not in self.phrases:
            raise NotShown(name)
        phrase = PHRASE.sub(self._phrase, self.phrases[name.lower()])
        return capitalised(phrase) if name[0].isupper() else phrase

    def _reference(self, match: re.Match[str]) -> str:
        formula = formulas.NAME.sub(lambda name: self._ref(name[0]), match[2])
        if not match[1]:
            return f"{{{formula}|{self.register.figures[formula].text}}}"
        try:
            result = formulas.evaluate(formula, self.register.measure)
        except formulas.Impossible:
            raise NotShown(formula) from None
        unit = PERCENT if match[1] == "% " else unit_with(result.currencies) or COUNT
        return f"{{= {formula}|{self.register.figures[self.register.derive(formula, unit).figure].text}}}"

    def _ref(self, name: str) -> str:
        if name in formulas.CONSTANTS:
            return name
        head, dot, end = name.partition(".")
        if (ref := self.refs.get(head, "") + dot + end) not in self.register.figures:
            raise NotShown(name)
        return ref


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


@cache
def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)


def as_json(reply: BaseModel) -> str:
    """With numbers as numbers, where pydantic would quote a Decimal."""

    def plain(value: Decimal | date) -> int | float | str:
        if isinstance(value, date):
            return value.isoformat()
        return int(value) if value == value.to_integral_value() else float(value)

    return json.dumps(reply.model_dump(), default=plain, ensure_ascii=False)
