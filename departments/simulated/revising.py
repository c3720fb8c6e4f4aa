"""Answering findings, whoever raised them: each quoted sentence is taken out of the work, or replaced."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby

from departments.heads import Patch, Revision
from departments.public_copy import PublicCopy, sentences_of
from departments.simulated.case import Case, prose
from prose.references import as_shown

NUMBERED = re.compile(r"^(\d+) \((internal|public|directions)( \w+)?\): ", re.MULTILINE)
QUOTED = re.compile(r"^[\w ]+, on [\w ]+: “((?:“[^“”]*”|[^”])+)”", re.MULTILINE)


def revision(case: Case) -> Revision:
    work, spare = case.record.block("your_work"), case.said(prose("heads")["revision"])
    _, *parts = NUMBERED.split(work)
    passages = {int(n): (seen, ref, text) for n, seen, ref, text in zip(*[iter(parts)] * 4, strict=True)}
    sentences = [(n, s) for n, (*_, text) in passages.items() for s in (*sentences_of(text.strip()), " ")]
    at_fault = set(_quoted(case, [sentence for _, sentence in sentences]))
    fresh = (line for line in spare["lines"] if line not in work)
    patches = []
    for number, group in groupby(range(len(sentences)), lambda place: sentences[place][0]):
        places, (seen, is_line, _) = list(group), passages[number]
        if at_fault.intersection(places):
            kept = " ".join("".join(sentences[p][1] for p in places if p not in at_fault).split())
            # Layouts call for a line by its id, so one is never left empty.
            instead = next(fresh, "") if is_line and not kept else spare["internal"] * (seen == "internal")
            patches.append(Patch(passage=number, text=kept or instead))
    return Revision(start_again=False, patches=patches)


def _quoted(case: Case, sentences: list[str]) -> Iterator[int]:
    """A finding quotes the work as it would be read, with figures and substitutes in place."""
    shown = [PublicCopy({}, case.substitutes).sentence(as_shown(sentence)) for sentence in sentences]
    ends = list(accumulate(map(len, shown)))
    for quote in QUOTED.findall(case.record.block("findings")):
        for words in filter(None, map(str.split, sentences_of(quote))):
            for match in re.finditer(r"\s*".join(map(re.escape, words)), "".join(shown)):
                under = range(bisect_right(ends, match.start()), bisect_left(ends, match.end()) + 1)
                places = [place for place in under if shown[place].strip()]
                yield from [place for place in places if not sentences[place].endswith(":")] or places
