"""Figures made of several numbers: ranges, ratios and splits."""

from dataclasses import replace
from decimal import Decimal

from prose.scanner.amounts import read_amount
from prose.scanner.dates import is_year
from prose.scanner.durations import is_time_unit
from prose.scanner.folding import FRACTION_SLASH
from prose.scanner.grammar import is_content
from prose.scanner.label_words import is_month
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

DASHES = words("- – — − ~")
TO = words("to bis à a tot till do إلى الى")
AND = words("and und et y e en och i و")
BETWEEN = words("between zwischen entre tra fra tussen mellan między بين")
FROM = words("from von de da van från od من")
SPREAD = words("range ranges ranging ranged anywhere anything vary varies varying run runs")
CHANGE = words("by up down rose fell grew dropped jumped climbed increased")
LOOSE_LINKS = words("in von sur su op av")
OUT_OF = (
    *(
        ("out", "of", "every"),
        ("out", "of"),
        ("in", "every"),
        ("of", "every"),
        ("de", "cada"),
        ("em", "cada"),
        ("op", "de"),
    ),
    *((link,) for link in sorted(LOOSE_LINKS)),
)
RATINGS = words("rated rating ratings rates reviews score scores scored scoring averages confidence")
MOST_SHARES = 6
STEEPEST_FALL = 3


def extend(amount: Reading, language: str) -> Reading:
    """The ratio or range that `amount` opens, or else the amount alone."""
    return _ratio(amount, language) or _odds(amount) or _range(amount, language) or amount


def read_split(token: Token) -> list[Reading]:
    """The shares of a split such as 70/20/10, which add up to a hundred."""
    if not token.is_digits or (token.glued and token.previous.key not in "([\"'"):
        return []
    parts = [token]
    while len(parts) < MOST_SHARES and (mark := parts[-1].next).key in "/:-" and mark.next.is_digits:
        parts.append(mark.next)
    if len(parts) < 2 or not all(part.text.isdigit() for part in parts):
        return []
    shares = [Decimal(part.text) for part in parts]
    is_range = token.next.key == "-" and len(shares) == 2 and shares[0] < shares[1]
    if sum(shares) != 100 or is_range:
        return []
    return [Reading(part, part, share, kind="percent") for part, share in zip(parts, shares, strict=True)]


def _ratio(part: Reading, language: str) -> Reading | None:
    """A share written as "one in five" or "9 out of 10"."""
    link = part.last.following
    last = next(filter(None, (link.phrase(*phrase) for phrase in OUT_OF)), None)
    whole = read_amount(last.following, language) if last and part.kind == "count" else None
    if whole is None or whole.kind != "count" or whole.value <= 1 or not 0 <= part.value <= whole.value:
        return None
    if _is_rating(part, whole) or (link.key in LOOSE_LINKS and not _is_proportion(part, whole)):
        return None
    return replace(part, last=whole.last, value=part.value / whole.value, scale=Decimal(1)).as_share()


def _is_rating(part: Reading, whole: Reading) -> bool:
    if whole.value not in (5, 10, 100):
        return False
    is_rated = part.first.comes_after(RATINGS, within=4) and not whole.noun
    return part.step < 1 or whole.after.key == "stars" or is_rated


def _is_proportion(part: Reading, whole: Reading) -> bool:
    """Not "4 in 2027", "3 in 10 days" or "40 in 120 stores"."""
    is_time = is_year(whole) or is_time_unit(whole.last.following) or is_month(whole.after)
    return not is_time and (part.value < 10 or whole.value in (100, 1000))


def _odds(amount: Reading) -> Reading | None:
    """3:1 and "8 to 1", as a multiple."""
    link = amount.last.following
    one = link.following
    if (
        not amount.is_bare
        or one.key not in ("1", "one")
        or one.next.key in ("/", FRACTION_SLASH)
        or amount.value <= 1
    ):
        return None
    is_spelt = link.key == "to" and amount.before.key not in FROM and not is_content(one.next)
    is_colon = link.key == ":" and link.glued == one.glued
    return replace(amount, last=one, kind="multiple") if is_spelt or is_colon else None


def _range(low: Reading, language: str) -> Reading | None:
    link = low.after.next if low.after.joins and low.after.next.key == "to" else low.after
    if link.key not in DASHES and link.key not in TO and link.key not in AND:
        return None
    if link.key in AND and low.before.key not in BETWEEN:
        return None
    high = read_amount(link.following if link.is_word else link.next, language)
    if high is None or not _are_alike(low, high, link):
        return None
    low = _sharing_unit(low, high)
    if _is_change(low, link):
        return low if low.kind == high.kind and not is_year(high) else None
    if low.value >= high.value:
        return None
    currencies = min(filter(None, (low.currencies, high.currencies)), key=len, default=())
    return replace(
        low,
        last=high.last,
        high=high.value,
        step=min(low.step, high.step),
        scale=high.scale,
        currencies=currencies,
    )


def _are_alike(low: Reading, high: Reading, link: Token) -> bool:
    if low.first.is_digits and high.is_spelt:
        return False  # 7-Eleven
    if low.kind == high.kind:
        same_money = low.kind != "money" or bool(set(low.currencies) & set(high.currencies))
        return same_money and (link.joins or is_year(low) or not is_year(high))
    if low.kind == "count":
        # The unit must trail: "10 to 15%", but not "cut 40 to £5".
        return high.first.is_digits or high.is_spelt
    # "£4-7" is a range, "£500 to 20 creators" is not.
    is_open = low.kind == "money" and high.kind == "count" and not low.first.is_digits
    return is_open and (link.joins or not (high.noun or high.after.joins or is_year(high)))


def _sharing_unit(low: Reading, high: Reading) -> Reading:
    """The low end of "1.2-1.5 million" takes the scale and unit that are written once."""
    # A fall "from 3 to 2 million" shares the scale, and a rise "from 800 to 2 million" does not.
    ceiling = high.value * (STEEPEST_FALL if low.before.key in FROM else 1)
    shares_scale = low.kind == "count" or high.scale > 1
    if low.scale == 1 and shares_scale and low.value * high.scale < ceiling:
        low = low.times(high.scale, low.last) if high.scale != 1 else low
    return replace(low, kind=high.kind, currencies=high.currencies) if low.kind == "count" else low


def _is_change(low: Reading, link: Token) -> bool:
    """A start and an end, as in "from 1.4% to 2.1%", are two figures."""
    if link.key not in TO:
        return False
    start = low.before.previous if low.before.key in ("about", "around", "roughly") else low.before
    if start.key in FROM:
        return start.previous.key not in SPREAD and not _is_schedule(link)
    return start.key in CHANGE and low.last.key == "%"


def _is_schedule(link: Token) -> bool:
    """Spans such as "from 1 to 14 February" are judged whole, by what follows them."""
    return is_time_unit(link.next.following) or is_month(link.next.next)
