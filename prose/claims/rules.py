"""The patterns in `lexicons/`, read on first use. docs/claims.md describes their notation."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Literal, get_args

from prose.claims.spelling import spelled, stem

FOLDER = Path(__file__).with_name("lexicons")
WRAPPED = re.compile(r"\|\s+")  # a choice may go on over the end of a line

Tier = Literal["patterns", "hints", "topics"]
Action = Literal["take", "maybe", "unless", "not after", "^^", "^", "$", "..", "...", ">>"]
SIGNS: dict[str, Action] = {"^^": "^^", "^": "^", "$": "$", "..": "..", "...": "...", ">>": ">>"}
PREFIXES: dict[str, Action] = {"?": "maybe", "!": "unless", "<": "not after"}


@dataclass(frozen=True)
class Step:
    action: Action
    terms: frozenset[str] = frozenset()


Pattern = tuple[Step, ...]


@cache
def patterns(file: str, tier: Tier) -> dict[str, list[Pattern]]:
    """A table of patterns by the first term that each takes, so that a word wakes only its own."""
    index: dict[str, list[Pattern]] = {}
    for pattern in _read(file, tier):
        for term in set(_first_terms(pattern)):
            index.setdefault(term, []).append(pattern)
    return index


@cache
def openings() -> frozenset[str]:
    """Each term of several words, and each run of words that begins one."""
    every = (pattern for file in _files() for tier in get_args(Tier) for pattern in _read(file, tier))
    terms = {term for step in set(chain.from_iterable(every)) for term in step.terms if "_" in term}
    return frozenset(run for term in terms for run in accumulate(term.split("_"), "{}_{}".format))


@cache
def words_in(name: str) -> frozenset[str]:
    listings = [tables["words"][name] for tables in _files().values() if name in tables.get("words", ())]
    if len(listings) != 1:
        raise LookupError(f"The word class @{name} must be defined in exactly one file of {FOLDER}.")
    return frozenset(term for written in listings[0].split() for term in _terms(written))


@cache
def _files() -> dict[str, dict[str, dict[str, str]]]:
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in FOLDER.glob("*.toml")}


def _read(file: str, tier: Tier) -> Iterator[Pattern]:
    for written in filter(str.strip, ";".join(_files()[file].get(tier, {}).values()).split(";")):
        yield tuple(map(_step, WRAPPED.sub("|", written).split()))


@cache
def _step(written: str) -> Step:
    if written in SIGNS:
        return Step(SIGNS[written])
    action = PREFIXES.get(written[0], "take")
    choices = written if action == "take" else written[1:]
    return Step(action, frozenset(term for choice in choices.split("|") for term in _terms(choice)))


def _terms(written: str) -> frozenset[str]:
    if written.startswith("@"):
        return words_in(written[1:])
    if written.startswith("~"):
        return frozenset((f"~{stem(spelled(written[1:]))}",))
    return frozenset((written if written.startswith("{") else "_".join(map(spelled, written.split("_"))),))


def _first_terms(pattern: Pattern) -> Iterator[str]:
    for step in pattern:
        if step.action in ("take", "maybe"):
            yield from step.terms
        if step.action == "take":
            return
