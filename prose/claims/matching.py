"""Run patterns over a passage. All the ways through a pattern advance together, so none backtracks."""

from collections.abc import Container, Iterator
from typing import assert_never

from prose.claims.rules import Pattern, Step, Tier, patterns, words_in
from prose.claims.terms import ENDS_CLAUSE, ENDS_SENTENCE, Passage

SHORT_GAP = 3  # words: a determiner and two adjectives
LONG_GAP = 10  # a subject with a clause of its own
LONGEST_CLAUSE = 25


def matches(passage: Passage, file: str, tier: Tier) -> Iterator[tuple[int, set[int]]]:
    """Each word at which a pattern of `file` matches, and every index at which such a match may end."""
    index, present = patterns(file, tier), passage.present
    ends: dict[int, set[int]] = {}
    for term in index.keys() & present:
        for pattern in index[term]:
            if _has_its_words(present, pattern):
                for at in passage.places[term]:
                    if found := _ends(passage, pattern, at):
                        ends.setdefault(at, set()).update(found)
    return iter(sorted(ends.items()))


def _has_its_words(present: frozenset[str], pattern: Pattern) -> bool:
    """Most patterns need a word that is nowhere in the passage, which is quick to tell."""
    for step in pattern:  # noqa: SIM110  # `all` takes twice as long
        if step.action == "take" and present.isdisjoint(step.terms):
            return False
    return True


def _ends(passage: Passage, pattern: Pattern, start: int) -> set[int]:
    places = {start}
    for step in pattern:
        places = {after for at in places for after in _advance(passage, step, at)}
        if not places:
            break
    return places


def _advance(passage: Passage, step: Step, at: int) -> list[int]:
    match step.action:
        case "take":
            return _taken(passage, step, at)
        case "maybe":
            return [at, *_taken(passage, step, at)]
        case "unless":
            holds = not _taken(passage, step, at)
        case "not after":
            holds = not _taken(passage, step, at - 1)
        case "^" | "^^":
            holds = passage.key(at - 1) in ENDS_CLAUSE if step.action == "^" else passage.opens_statement(at)
        case "$":
            holds = passage.key(at) in ENDS_CLAUSE
        case "..":
            return _skipped(passage, at, SHORT_GAP, ENDS_CLAUSE)
        case "...":
            return _skipped(passage, at, LONG_GAP, ENDS_SENTENCE)
        case ">>":
            return _skipped(passage, at, LONGEST_CLAUSE, words_in("turn") | ENDS_CLAUSE)[-1:]
        case _:
            assert_never(step.action)
    return [at] if holds else []


def _taken(passage: Passage, step: Step, at: int) -> list[int]:
    if not 0 <= at < len(passage.terms):
        return []
    return [end for term, end in passage.terms[at].items() if term in step.terms]


def _skipped(passage: Passage, start: int, most: int, barriers: Container[str]) -> list[int]:
    end = next((at for at in range(start, start + most) if passage.key(at) in barriers), start + most)
    return list(range(start, end + 1))
