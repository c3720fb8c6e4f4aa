"""Find given phrases, however they are typed or inflected."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from prose.claims.found import PhraseFound
from prose.claims.spelling import BEFORE_FOLDING, PIECE, REMEMBERED_WORDS, spelled, stem
from prose.scanner.folding import Folded, fold

REMEMBERED_PHRASES = 2_000  # the same few dozen are looked for in every passage of a package
LONGEST_ENDING = 6  # letters that inflection may add to a phrase that is run together
ARTICLES = frozenset(("the", "a", "an"))
# "#1", "No. 1" and "number one" are one phrase, and "100%" is not "100".
SAID_ALIKE = {"#": "no", "number": "no", "one": "1", "%": "percent", "&": "and", "+": "plus"}
# The stemmer knows only regular endings.
IRREGULAR = {"proven": "prove", "made": "make", "built": "build", "won": "win", "sold": "sell"}
DIGITS_AS_LETTERS = str.maketrans("01", "ol")
THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")


@dataclass(frozen=True)
class _Words:
    folded: Folded
    places: list[re.Match[str]]
    stems: list[str]
    letters: list[str]

    @cached_property
    def filed(self) -> dict[str, list[int]]:
        """Where each word is, under its stem and under its first two letters."""
        filed: dict[str, list[int]] = {}
        for at, (word, spelling) in enumerate(zip(self.stems, self.letters, strict=True)):
            for key in (word, spelling[:2]):
                filed.setdefault(key, []).append(at)
        return filed


def find_phrases(text: str, phrases: Iterable[str], language: str = "en") -> list[PhraseFound]:
    """Each place where one of `phrases` is said, in order. `language` chooses the endings to see through."""
    words = _words(text, language)
    found = []
    for phrase in dict.fromkeys(phrases):
        for first, last in _places(words, phrase, language):
            start, end = words.folded.source_span(words.places[first].start(), words.places[last].end())
            found.append(PhraseFound(text[start:end], start, end, phrase))
    return sorted(found, key=lambda match: (match.start, match.end))


def _words(text: str, language: str) -> _Words:
    folded = fold(text.translate(BEFORE_FOLDING))
    read = [(match, word) for match in PIECE.finditer(folded.text) if (word := _word(match[0], language))]
    places, stems, letters = [match for match, _ in read], [w[0] for _, w in read], [w[1] for _, w in read]
    return _Words(folded, places, stems, letters)


@lru_cache(REMEMBERED_WORDS)
def _word(written: str, language: str) -> tuple[str, str] | None:
    """Its stem and its letters. Nothing for a sign."""
    key = SAID_ALIKE.get(key := spelled(written), key)
    if not key[0].isalnum():
        return None
    key = THOUSANDS.sub("", key).replace(",", ".")
    # Outside English an accent is often part of the ending, so the stemmer must see it.
    accented = written.lower() if key.isalpha() else key
    form = IRREGULAR.get(key, key) if language.startswith("en") else accented
    return stem(form, language), key.translate(DIGITS_AS_LETTERS)


class _Sought(NamedTuple):
    wordings: list[list[str]]
    letters: str  # run together
    root: str  # of those
    openers: set[str]  # most words can open no match, and these keys are the quick way to tell


@lru_cache(REMEMBERED_PHRASES)
def _sought(phrase: str, language: str) -> _Sought:
    words = _words(phrase, language)
    wordings, letters = list(_wordings(words)) if words.places else [], "".join(words.letters)
    root = stem(letters, language)
    return _Sought(wordings, letters, root, {letters[:1], letters[:2], root[:2], *(w[0] for w in wordings)})


def _places(words: _Words, phrase: str, language: str) -> Iterator[tuple[int, int]]:
    """The first and last word of each match, none overlapping another."""
    wordings, letters, root, keys = _sought(phrase, language)
    if not wordings:
        return
    openers = sorted({at for key in keys for at in words.filed.get(key, ())})
    last = -1
    for first in openers if len(root) > 2 else range(len(words.places)):
        if first <= last:
            continue
        lengths = (len(stems) for stems in wordings if words.stems[first : first + len(stems)] == stems)
        if length := next(lengths, 0) or _respaced(words, first, letters, root, language):
            last = first + length - 1
            yield first, last


def _wordings(phrase: _Words) -> Iterator[list[str]]:
    stems = phrase.stems
    yield stems
    # "The best" needs its article to be a boast; "the best in Europe" does not.
    if stems[0] in ARTICLES and len(stems) > 2:
        yield stems[1:]
    for at, word in enumerate(phrase.letters[:-1]):
        if word.endswith(("est", "er", "ly")):  # "lasts longest", "proven clinically"
            skipped = 1 if at and stems[0] in ARTICLES else 0
            yield [*stems[skipped:at], stems[at + 1], stems[at], *stems[at + 2 :]]


def _respaced(words: _Words, first: int, letters: str, root: str, language: str) -> int:
    """How many words from `first` spell the phrase once their spaces are gone, or 0."""
    joined = ""
    for at in range(first, len(words.letters)):
        joined += words.letters[at]
        if len(joined) > len(letters) + LONGEST_ENDING:
            break
        if joined == letters or (len(joined) >= len(root) and _is_form_of(joined, root, language)):
            return at - first + 1
        if not letters.startswith(joined):
            break
    return 0


def _is_form_of(joined: str, root: str, language: str) -> bool:
    return joined.startswith(root[:-1]) and stem(joined, language) == root
