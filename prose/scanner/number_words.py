"""Read numbers that are spelt in English."""

from dataclasses import replace
from decimal import Decimal

from prose.scanner.reading import ONE, Reading, step_of
from prose.scanner.scales import SPELT
from prose.scanner.tokens import Token


def _numbered(listing: str, start: int, by: int = 1) -> dict[str, int]:
    return {word: start + index * by for index, word in enumerate(listing.split())}


UNITS = _numbered("zero one two three four five six seven eight nine", 0) | {"nought": 0}
TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, by=10)
SMALL = UNITS | TEENS | TENS
PARTS = _numbered("half third quarter fifth sixth seventh eighth ninth tenth", 2) | {
    "fourth": 4,
    "twelfth": 12,
    "twentieth": 20,
    "hundredth": 100,
}
MULTIPLES = {
    **dict.fromkeys(("twice", "double", "doubles", "doubled", "doubling"), 2),
    **dict.fromkeys(("thrice", "triple", "triples", "tripled", "tripling"), 3),
    **dict.fromkeys(("treble", "trebles", "trebled", "trebling"), 3),
    **dict.fromkeys(("quadruple", "quadruples", "quadrupled", "quadrupling"), 4),
    **dict.fromkeys(("quintuple", "quintuples", "quintupled", "quintupling"), 5),
    **dict.fromkeys(("sextuple", "sextupled"), 6),
    **{f"{word}fold": value for word, value in (SMALL | SPELT).items() if value > 1},
}
HALVINGS = ("half", "halve", "halves", "halved", "halving")
OPENERS = frozenset([*SMALL, *SPELT, *MULTIPLES, *HALVINGS, "a", "an", "quarter"])


def read_words(token: Token) -> Reading | None:
    if token.key not in OPENERS:
        return None
    if token.key in MULTIPLES:
        return Reading(token, token, Decimal(MULTIPLES[token.key]), kind="multiple")
    return _fraction(token) or _cardinal(token)


def with_added_fraction(number: Reading) -> Reading:
    """As in "two and a half" and "a million and a half"."""
    joint = number.last.following
    part = _fraction(joint.following) if joint.key == "and" else None
    if part is None or part.first is part.last or part.after.key == "of" or number.step != number.scale:
        return number
    added = part.times(number.scale, part.last)
    return replace(number, last=part.last, value=number.value + added.value, step=added.step)


def _fraction(token: Token) -> Reading | None:
    last = token.following
    over = 1 if token.key in ("a", "an") else UNITS.get(token.key, 0)
    under = PARTS.get(last.key if over == 1 else last.key.removesuffix("s"), 0)
    if token.key in HALVINGS or (token.key == "quarter" and _opens_scale(last)):
        over, under, last = 1, PARTS.get(token.key, 2), token
    if not 0 < over < under or (over > 1 and not (last.key.endswith("s") or token.next.joins)):
        return None
    value = Decimal(over) / under
    return Reading(token, last, value, step=step_of(value), is_fraction=True)


def _opens_scale(token: Token) -> bool:
    return (token.next.next if token.phrase("of", "a") else token).key in SPELT


def _cardinal(token: Token) -> Reading | None:
    """Groups in falling order of scale, as in "two million three hundred thousand and five"."""
    total = _group(token)
    ceiling = total.scale if total else ONE
    while total and ceiling >= 100:
        start = total.last.following
        start = start.following if start.key == "and" else start
        rest = _group(start) if start.key in SMALL and not _fraction(start) else None
        if rest is None or rest.value >= ceiling:
            break
        total = replace(
            total, last=rest.last, value=total.value + rest.value, step=rest.step, scale=rest.scale
        )
        ceiling = rest.scale
    return total


def _group(token: Token) -> Reading | None:
    """A number below a thousand, with the scale that follows it."""
    if token.key in ("a", "an") and token.next.key in SPELT:
        number = Reading(token, token, ONE)
    elif (couple := token.phrase("a", "couple", "of")) and couple.next.key in SPELT:
        number = Reading(token, couple, Decimal(2))
    elif token.key in SPELT and not token.key.endswith("s"):
        return Reading(token, token, ONE).times(SPELT[token.key], token)
    elif small := _below_hundred(token):
        number = with_added_fraction(_with_decimals(small))
    else:
        return None
    if number.last.following.key == "hundred":
        number = _with_decimals(_with_tens(number.times(100, number.last.following)))
    scale = number.last.following
    return replace(number, scale=ONE).times(SPELT[scale.key], scale) if scale.key in SPELT else number


def _with_tens(hundreds: Reading) -> Reading:
    start = hundreds.last.following
    rest = _below_hundred(start.following if start.key == "and" else start)
    if rest is None or rest.last.following.key == "hundred" or _fraction(rest.first):
        return hundreds
    return Reading(hundreds.first, rest.last, hundreds.value + rest.value)


def _below_hundred(token: Token) -> Reading | None:
    if token.key not in SMALL:
        return None
    if token.key in UNITS and token.previous.key in SPELT and token.next.joins:
        return None  # "a hundred five-star reviews"
    unit = token.following
    # In "twenty five-star reviews" the five belongs to the star.
    if token.key in TENS and UNITS.get(unit.key) and (token.next.joins or not unit.next.joins):
        return Reading(token, unit, Decimal(TENS[token.key] + UNITS[unit.key]))
    return Reading(token, token, Decimal(SMALL[token.key]))


def _with_decimals(whole: Reading) -> Reading:
    if whole.after.key != "point":
        return whole
    digits, last = "", whole.after
    while len(digits) < 6 and (part := _below_hundred(last.next)):
        digits, last = digits + str(part.value), part.last
    if not digits:
        return whole
    return Reading(whole.first, last, Decimal(f"{whole.value}.{digits}"), step=ONE.scaleb(-len(digits)))
