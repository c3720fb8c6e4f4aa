"""The patterns of `cues.toml`, and labelled lines."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from debates.simulated.script import read_toml
from prose.scanner import scan

Finder = Callable[[str], str]  # from a text to a word-for-word quote of it, or nothing

CUES = Path(__file__).with_name("cues.toml")
LONGEST_QUOTE = 200
SENTENCE_END = re.compile(
    r"(?<!approx)(?<!\b(?:Mio|Mrd|max))(?<!\b(?:ca|Rs|St))[.!?]+(?=\s+[^a-z\s]|\s*$)|[;\n]"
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


def labelled(field: str, text: str) -> str:
    for label in cue(f"{field}_label").finditer(text):
        value = up_to(SENTENCE_END, text, label.end())
        if next_label := cue("next_label").search(value):
            value = value[: next_label.start()]
        if value and not cue("undecided").search(value) and _suits(field, label[0], value):
            return value.strip(" *_,")
    return ""


def _suits(field: str, label: str, value: str) -> bool:
    if field == "product":
        return not cue("code_name").fullmatch(value)
    # "Target:" may head a goal or an audience, and only a goal has a figure.
    return label.strip(" *_:=-,.;\n").lower() != "target" or bool(scan(value)) == (field == "objective")
