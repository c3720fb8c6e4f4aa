"""English text as rules see it: at each word, every term that a rule could call it by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from prose.claims.rules import openings, words_in
from prose.claims.spelling import Piece, pieces, stem
from prose.scanner import Quantity, scan

PAUSE, STOP, QUESTION = ",", ".", "{question}"
MARKS = {
    **dict.fromkeys(",:;—–()[]/", PAUSE),
    **dict.fromkeys(".!|•·\n\r\u2028\u2029", STOP),
    **dict.fromkeys('"“”„«»', "{quote}"),
    **dict.fromkeys("★⭐", "{star}"),
    "?": QUESTION,
    "&": "and",
    "%": "percent",
}
ENDS_SENTENCE = frozenset((STOP, QUESTION))
ENDS_CLAUSE = ENDS_SENTENCE | {PAUSE, "{quote}"}
AFTER_LABEL = frozenset(":—–")
CONTRACTIONS = {"t": "not", "s": "'s", "ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
BEFORE_NOT = {"can": "can", "won": "will", "shan": "shall"}  # the rest only lose their n
ABBREVIATIONS = frozenset(("dr", "prof", "mr", "mrs", "ms", "st", "vs", "approx"))
ENDINGS = ("ed", "ing", "ly", "er", "est", "able", "ist", "ists")
SHORTEST_ROOT = 3  # "red", "king" and "best" have no ending
FEW = 10  # a smaller count is mostly of a menu's courses or a range's colours


@dataclass(frozen=True)
class Passage:
    words: list[Piece]
    terms: list[dict[str, int]]  # for each word, the terms that start at it and the index past each

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """For each term, the words at which it starts."""
        places: dict[str, list[int]] = {}
        for at, terms in enumerate(self.terms):
            for term in terms:
                places.setdefault(term, []).append(at)
        return places

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(self.places)

    def key(self, at: int) -> str:
        return self.words[at].key if 0 <= at < len(self.words) else STOP

    def opens_statement(self, at: int) -> bool:
        """Whether the word begins a sentence or a quotation, or follows a label such as "Headline:"."""
        return self.key(at - 1) in ENDS_CLAUSE - {PAUSE} or self.words[at - 1].written in AFTER_LABEL


def read_passage(text: str) -> Passage:
    words = list(_words(text))
    passage = Passage(words, [dict.fromkeys(_names(word), at + 1) for at, word in enumerate(words)])
    for at, word in enumerate(words):
        if word.written[0].isupper() and passage.key(at - 1) not in ENDS_CLAUSE:
            passage.terms[at]["{Name}"] = at + 1
        run, end = word.key, at + 1
        while (run := f"{run}_{passage.key(end)}") in openings():
            end += 1
            passage.terms[at][run] = end
    _add_figures(passage, scan(text))
    return passage


def _words(text: str) -> Iterator[Piece]:
    found = pieces(text)
    keys = ["", *(piece.key for piece in found), "", ""]
    for at, piece in enumerate(found):
        before, key, after, next_but_one = keys[at : at + 4]
        if before == "'" and key in CONTRACTIONS and at > 1 and found[at - 2].end == found[at - 1].start:
            yield replace(piece, key=CONTRACTIONS[key], start=found[at - 2].start)
            continue
        if (after, next_but_one) == ("'", "t"):
            key = BEFORE_NOT.get(key, key.removesuffix("n") or key)
        elif key == "." and (before in ABBREVIATIONS or (before == "no" and after.isdigit())):
            continue
        elif key == "-" and text[piece.end : piece.end + 1] == " " and text[piece.start - 1] == " ":
            key = PAUSE
        elif key == "#" and text[piece.end : piece.end + 1].isdigit():  # "#1", but no heading or hashtag
            key = "no"
        elif key in MARKS:
            key = MARKS[key]
        elif not key[0].isalnum():
            continue
        yield piece if key == piece.key else replace(piece, key=key)


def _names(word: Piece) -> Iterator[str]:
    key = word.key
    yield key
    if key[0].isdigit():
        yield "{n}"
    elif word.written == "/":
        yield "{slash}"
    elif key.isalpha():
        yield from ("{word}", f"~{stem(key)}")
        tail = "" if key in words_in("uninflected") else key[SHORTEST_ROOT:]
        yield from (f"{{{end}}}" for end in ENDINGS if tail.endswith(end))
        if tail.endswith("s") and not key.endswith(("ss", "us", "is")):
            yield "{s}"


def _add_figures(passage: Passage, figures: list[Quantity]) -> None:
    words, first = passage.words, 0
    for figure in figures:
        while first < len(words) and words[first].end <= figure.start:
            first += 1
        end = first
        while end < len(words) and words[end].start < figure.end:
            end += 1
        if end > first:
            is_few = figure.kind == "count" and (figure.high or figure.value) < FEW and figure.step >= 1
            passage.terms[first] |= {"{figure}": end, "{few}" if is_few else f"{{{figure.kind}}}": end}
            # A currency's sign is no word, but belongs to what is quoted.
            words[first] = replace(words[first], start=min(words[first].start, figure.start))
            words[end - 1] = replace(words[end - 1], end=max(words[end - 1].end, figure.end))
