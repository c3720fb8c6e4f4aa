"""Reading one seat's scores. Nothing is guessed: what is missing or out of range goes back to the seat."""

import re

from debates.turn_reading import EMPHASIS
from runs.replies import Unreadable

LOWEST, HIGHEST = 1, 10
HEAD = re.compile(r"^[ \t#>*-]{0,8}idea ?(\d{1,3})\b", re.IGNORECASE | re.MULTILINE)
# The idea's name may stand before the score, which is known by its scale.
SCORE = re.compile(
    rf"(?<![\w.,-])(-?\d{{1,6}}(?:[.,]\d{{1,3}})?) ?(?:/|out of) ?{HIGHEST}\b[ \t.,:;|)–—-]{{0,6}}"
)


def out_of_ten(score: object) -> str:
    return f"{score}/{HIGHEST}"


def read_scorecard(reply: str, ideas: int) -> list[tuple[int, str]]:
    """The score and the comment for each idea, in the order that the seat was shown them."""
    _, *pieces = HEAD.split(EMPHASIS.sub(lambda match: match[1] or "", reply))
    numbers = list(map(int, pieces[::2]))
    if sorted(numbers) != list(range(1, ideas + 1)):
        raise Unreadable(
            f"It must have one line for each of IDEA 1 to IDEA {ideas}, and it has lines for: "
            f"{', '.join(map(str, numbers)) or 'none'}."
        )
    return [_mark(number, text) for number, text in sorted(zip(numbers, pieces[1::2], strict=True))]


def _mark(number: int, text: str) -> tuple[int, str]:
    score = SCORE.search(text.partition("\n")[0])
    if not (score and score[1].isdecimal() and LOWEST <= int(score[1]) <= HIGHEST):
        raise Unreadable(
            f"IDEA {number} needs a whole score from {LOWEST} to {HIGHEST}, written as {out_of_ten(6)}."
        )
    # What follows a blank line is a closing remark, and not about this idea.
    if not (comment := " ".join(text[score.end() :].strip().partition("\n\n")[0].split())):
        raise Unreadable(f"IDEA {number} needs a sentence after its score.")
    return int(score[1]), comment
