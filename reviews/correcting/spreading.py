"""Carrying a debate's corrected passage into its result, and to wherever else the document prints it."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, count
from typing import Any

from prose.references import STAND_IN
from prose.segments import Cite, Prose, prose_in, replace_prose
from reviews.correcting.places import Place
from reviews.correcting.retyping import as_line, from_line
from reviews.correcting.sealed import has_words

TELLING_CHARACTERS = 20  # fewer, such as a channel's name, turn up in a sentence without being quoted there
TOKEN = re.compile(rf"{STAND_IN}[^{STAND_IN}]+{STAND_IN}|\w+|.", re.DOTALL)


def spread(chosen: Place, new: Prose, places: Sequence[Place], result: Any) -> Any:
    """Writes into `places`, and returns the corrected result."""
    old_line, new_line = as_line(chosen.prose), as_line(new)
    fields = _fields_of(result)
    others = [(place, as_line(place.prose)) for place in places if place.key != chosen.key]
    chosen.put(new)
    alike = [place.key for place in places if _is_whole_in(as_line(place.prose), old_line)]
    if fields.count(old_line) == len(alike) > 1:  # rows that happen to agree: each keeps its own words
        return _changed(result, {old_line: new_line}, only=alike.index(chosen.key))
    changes = dict(_changes(old_line, new_line, fields, [line for _, line in others]))
    for place, line in others:
        if (changed := _applied(line, changes)) != line:
            place.put(from_line(changed))
    return _changed(result, changes)


def _changes(old: str, new: str, fields: list[str], others: list[str]) -> Iterator[tuple[str, str]]:
    """Code may have built the passage from several fields, or cut it out of a longer one."""
    if any(_quotes(field, old) for field in fields):
        yield old, new
        return
    for field in sorted(set(fields), key=len, reverse=True):
        is_only_quoted_here = not _is_whole_in(old, field) and any(_is_whole_in(o, field) for o in others)
        if _quotes(old, field) and not is_only_quoted_here:
            yield field, _became(old, new, old.index(field), len(field))


def _became(old: str, new: str, start: int, length: int) -> str:
    """What these characters of `old` are in `new`. Words added at either end are theirs."""
    before, after = TOKEN.findall(old), TOKEN.findall(new)
    offsets, end = [0, *accumulate(map(len, before))], start + length
    kept: list[str] = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag == "equal":
            kept += (before[n] for n in range(i, i_end) if start <= offsets[n] < end)
        elif start <= offsets[i] <= end if tag == "insert" else offsets[i] < end and start < offsets[i_end]:
            kept += after[j:j_end]
    return "".join(kept).strip()


def _is_whole_in(line: str, part: str) -> bool:
    return f"\n{part}\n" in f"\n{line}\n"


def _quotes(line: str, part: str) -> bool:
    is_there = _is_whole_in(line, part) or (len(part) >= TELLING_CHARACTERS and part in line)
    return is_there and has_words(from_line(part))


def _applied(line: str, changes: dict[str, str]) -> str:
    """Only the first that fits, which is the longest: the others may be parts of it."""
    return next((line.replace(old, new) for old, new in changes.items() if _quotes(line, old)), line)


def _fields_of(result: Any) -> list[str]:
    return list(map(as_line, prose_in(result)))


def _changed(result: Any, changes: dict[str, str], only: int | None = None) -> Any:
    seen = count()

    def change(prose: Prose) -> Any:
        line = as_line(prose)
        is_meant = only is None or (line in changes and next(seen) == only)
        changed = _applied(line, changes) if is_meant else line
        return (prose if changed == line else from_line(changed)).model_dump(mode="json")

    return replace_prose(result, change, Cite.model_dump)
