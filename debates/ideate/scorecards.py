"""Reading one seat's scores. Nothing is guessed: what is missing or out of range goes back to the seat."""

import re
from collections.abc import Sequence

from debates.turn_reading import EMPHASIS
from runs.replies import Unreadable

LOWEST, HIGHEST = 1, 10
HEAD = re.compile(r"^[ \t#>*-]{0,8}idea ?(\d{1,3})\b", re.IGNORECASE | re.MULTILINE)
NAME = re.compile(r" ?\(([^()\n]*)\)")
# The idea's name may stand before the score, which is known by its scale.
SCORE = re.compile(
    rf"(?<![\w.,-])(-?\d{{1,6}}(?:[.,]\d{{1,3}})?) ?(?:/|out of) ?{HIGHEST}\b[ \t.,:;|)–—-]{{0,6}}"
)


def out_of_ten(score: object) -> str:
    return f"{score}/{HIGHEST}"


def read_scorecard(reply: str, names: Sequence[str], *, all_explained: bool = True) -> list[tuple[int, str]]:
    """The score and the comment for each idea. Like `names`, in the order that the seat was shown them."""
    _, *pieces = HEAD.split(EMPHASIS.sub(lambda match: match[1] or "", reply))
    numbers = list(map(int, pieces[::2]))
    if sorted(numbers) != list(range(1, len(names) + 1)):
        raise Unreadable(
            f"It must have one line for each of IDEA 1 to IDEA {len(names)}, and it has lines for: "
            f"{', '.join(map(str, numbers)) or 'none'}."
        )
    lines = sorted(zip(numbers, pieces[1::2], strict=True))
    marks = [_mark(number, _after_the_name(number, text, names)) for number, text in lines]
    if all_explained and (bare := [number for number, (_, comment) in enumerate(marks, 1) if not comment]):
        raise Unreadable(f"IDEA {bare[0]} needs a sentence after its score.")
    return marks


def _after_the_name(number: int, text: str, names: Sequence[str]) -> str:
    """A seat that lists its favourite first would otherwise give that score to another idea."""
    known, given = [name.casefold() for name in names], NAME.match(text)
    if not given or (name := given[1].strip(' "“”').casefold()) not in known:
        return text
    if name != known[number - 1]:
        raise Unreadable(f"IDEA {number} is {names[number - 1]}. Keep the numbers as they were shown.")
    return text[given.end() :]


def _mark(number: int, text: str) -> tuple[int, str]:
    score = SCORE.search(text.partition("\n")[0])
    if not (score and score[1].isdecimal() and LOWEST <= int(score[1]) <= HIGHEST):
        raise Unreadable(
            f"IDEA {number} needs a whole score from {LOWEST} to {HIGHEST}, written as {out_of_ten(6)}."
        )
    # What follows a blank line is a closing remark, and not about this idea.
    return int(score[1]), " ".join(text[score.end() :].partition("\n\n")[0].split())
