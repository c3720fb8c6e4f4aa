"""Word lists, kept as plain text in `lexicons/` and read when a rule first needs them.

A file holds sections, each under a `[heading]`. A line that opens with `#` is a comment.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

FOLDER = Path(__file__).with_name("lexicons")


class Lexicon:
    """A set of words that stays unread until it is asked about one, even when combined with another."""

    def __init__(self, read: Callable[[], Iterable[str]]) -> None:
        self._read = read

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._read())

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __or__(self, other: Iterable[str]) -> "Lexicon":
        return Lexicon(lambda: self._words.union(other))

    __ror__ = __or__

    def __sub__(self, other: Iterable[str]) -> "Lexicon":
        return Lexicon(lambda: self._words.difference(other))


def lexicon(file: str, section: str) -> Lexicon:
    return Lexicon(lambda: " ".join(sections(file)[section]).split())


@cache
def table(file: str, section: str) -> dict[str, tuple[str, ...]]:
    """A section of lines such as `euro euros = EUR`, as the words on the right for each on the left."""
    rows = (line.split(" = ") for line in sections(file)[section])
    return {name: tuple(meanings.split()) for names, meanings in rows for name in names.split()}


@cache
def sections(file: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in (FOLDER / f"{file}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = found[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return found
