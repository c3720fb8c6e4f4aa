"""The patterns of `cues.toml`, and where a clause or a sentence ends."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from debates.simulated.script import read_toml

Finder = Callable[[str], str]  # from a text to a word-for-word quote of it, or nothing

CUES = Path(__file__).with_name("cues.toml")
LONGEST_QUOTE = 200
TERSE_WORDS = 45  # up to here a brief is a list of points, and a phrase can be known by its place in it
SENTENCE_END = re.compile(
    r"(?<!approx)(?<!\b(?:incl|excl))(?<!\b(?:Mio|Mrd|max|e\.g|i\.e))(?<!\b(?:ca|Rs|St|vs))[.!?]+(?=\s|$)|[;\n]"
)
CLAUSE_END = re.compile(rf"{SENTENCE_END.pattern}|,(?!\d)| [-–—|/] |\s?[()]")


@cache
def cue(name: str) -> re.Pattern[str]:
    """`<name>` inside a pattern stands for that other pattern."""
    return re.compile(_source(name), re.IGNORECASE | re.MULTILINE | re.VERBOSE)


def _source(name: str) -> str:
    return re.sub(r"(?<!\?P)<([a-z_]+)>", lambda inner: f"(?:{_source(inner[1])})", read_toml(CUES)[name])


def up_to(end: re.Pattern[str], text: str, start: int = 0) -> str:
    rest = text[start : start + LONGEST_QUOTE]
    return (rest[: stop.start()] if (stop := end.search(rest)) else rest).strip()


def back_to(end: re.Pattern[str], text: str, position: int) -> str:
    earliest = max(0, position - LONGEST_QUOTE)
    stops = [stop.end() for stop in end.finditer(text, earliest, position + 1) if stop.end() <= position]
    return text[max(stops, default=earliest) : position]
