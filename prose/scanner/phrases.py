"""Names, sayings and terms that only knowledge tells from figures: Heinz 57, cloud nine, net 30.

The phrases of every file share one tree, so the work for a number does not grow with their count.
docs/scanner.md gives their notation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from prose.scanner.ages import MEASURED
from prose.scanner.apposition import AFTER_AN_AMOUNT, TALLY_LINKS
from prose.scanner.durations import is_time_unit
from prose.scanner.grammar import counted_noun, is_english, is_plural
from prose.scanner.lexicon import sections
from prose.scanner.reading import Reading
from prose.scanner.scales import read_scale
from prose.scanner.tokens import TOKEN, Token

FILES = ("names", "sayings", "terms", "formats", "calendar", "addresses")
LONGEST_LEAD = 10  # tokens of a phrase that may stand before one of its numbers
WHOLE_NUMBERS = re.compile(r"\{(\d+)-(\d+)\}")
OPEN_SLOT = re.compile(r"\{(?!end|cell|Name)")
CLASSES = {
    "{n}": re.compile(r"\d+(?:\.\d+)?"),
    "{d.m}": re.compile(r"(?:0?[1-9]|[12]\d|3[01])\.(?:0?[1-9]|1[0-2])"),
    "{dd.mm}": re.compile(r"(?:0[1-9]|[12]\d|3[01])\.(?:0[1-9]|1[0-2])"),
    "{h.mm}": re.compile(r"(?:[01]?\d|2[0-3])\.[0-5][05]"),
    "{Name}": re.compile(r"(?!(?:We|They|It|The)$)[A-ZÀ-Þ][^\W\d_A-Z]+(?:'s)?"),
    "{fm}": re.compile(r"(?:8[7-9]|9\d|10[0-7])\.\d"),
    "{sos}": re.compile(r"999|911|11[0129]|101|988|[2-4]11|19[02]"),
    "{cell}": re.compile(r"[|\t]"),
    "{end}": re.compile(r"[.,;:!?)|\n\t]?|and|but|then"),
}


@dataclass(slots=True)
class Branch:
    """A place in the tree of phrases."""

    slots: dict[str, "Branch"] = field(default_factory=dict)  # as written, alternatives and all
    by_key: dict[str, list["Branch"]] = field(default_factory=dict)
    by_size: list[tuple[range, "Branch"]] = field(default_factory=list)
    ends_phrase: bool = False
    is_open: bool = False  # reached by any of many numbers, so this one may yet be an amount

    def grow(self, slot: str) -> "Branch":
        if slot not in self.slots:
            branch = self.slots[slot] = Branch(is_open=bool(OPEN_SLOT.search(slot)))
            for key in slot.split("|"):
                if size := WHOLE_NUMBERS.fullmatch(key):
                    self.by_size.append((range(int(size[1]), int(size[2]) + 1), branch))
                else:
                    self.by_key.setdefault(key, []).append(branch)
        return self.slots[slot]

    def step(self, token: Token, keys: set[str]) -> Iterator["Branch"]:
        for key in keys:
            yield from self.by_key.get(key, ())
        if token.text.isdecimal():
            yield from (branch for size, branch in self.by_size if int(token.text) in size)


def is_in_phrase(number: Reading) -> bool:
    """Whether a known phrase holds all of the number, with any currency, scale or unit that it has."""
    if number.first.text in number.currencies or number.last.text in number.currencies:
        return False  # PHP 8 and 50 SEK are sums, whatever else they spell
    start = number.first
    for _ in range(LONGEST_LEAD):
        if any(last.end >= number.last.end for last in _phrase_ends(start)):
            return not _is_measured(start)
        if start.is_break:
            break
        start = start.previous
    return False


def _phrase_ends(start: Token) -> Iterator[Token]:
    token, branches = start, [_tree()]
    while branches:
        keys = _keys(token)
        branches = [later for branch in branches for later in branch.step(token, keys)]
        if any(branch.ends_phrase and not (branch.is_open and _is_amount(token)) for branch in branches):
            yield token
        if token.is_break and token is not start:
            return
        is_span = token.is_digits and token.following.is_digits  # "3-1" keeps its dash
        token = token.next if is_span else token.following


def _is_measured(start: Token) -> bool:
    """A metric just before it, or in the cell before it, outweighs any phrase but a name."""
    if start.is_capitalised or start.following.is_capitalised:
        return False
    lead = start.previous
    return any(word.key in MEASURED for word in (lead, lead.previous))


def _keys(token: Token) -> set[str]:
    """A phrase in small letters fits any case, while one with capitals needs them."""
    keys = {name for name, shape in CLASSES.items() if shape.fullmatch(token.text)}
    keys |= {token.text, token.key, token.text.removesuffix("'s"), token.key.replace("–", "-")}
    return keys | {token.text.title()} if token.text.isupper() else keys


def _is_amount(last: Token) -> bool:
    word = last.following
    if word.key in AFTER_AN_AMOUNT or word.key in ("of", "%") or last.next.joins:
        return True
    if word.key in TALLY_LINKS and word.next.is_word and word.next.next.is_digits and last.previous.is_word:
        return (
            last.previous.opens_sentence or last.previous.previous.key in TALLY_LINKS
        )  # "Claude 62, Grok 9"
    if is_time_unit(word) or read_scale(word, is_money=False):
        return True
    # German gives a capital to the noun that is counted.
    return counted_noun(last) is not None if is_english(last) else is_plural(word) or word.text.istitle()


@cache
def _tree() -> Branch:
    root = Branch()
    lines = (line for file in FILES for section in sections(file).values() for line in section)
    for phrase in (phrase for line in lines for phrase in line.split(";") if phrase):
        branch = root
        for slot in _slots(phrase):
            branch = branch.grow(slot)
        branch.ends_phrase = True
    return root


def _slots(phrase: str) -> Iterator[str]:
    for part in phrase.split():
        if part.isalpha() or "|" in part or "{" in part:
            yield part
        else:
            yield from (match[0] for match in TOKEN.finditer(part))
