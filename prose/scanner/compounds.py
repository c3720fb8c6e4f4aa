"""Figures made of several numbers: ranges, ratios and splits."""

from dataclasses import replace
from decimal import Decimal

from prose.scanner.amounts import read_amount
from prose.scanner.dates import is_time_unit, is_year
from prose.scanner.grammar import counted_noun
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
OUT_OF = (("out", "of", "every"), ("out", "of"), ("in", "every"), ("of", "every"), ("in",), ("de", "cada"))
SMALL_OUT_OF = words("von sur su op av")  # as loose as "of", so only out of ten or fewer
RATINGS = words(
    "rated rating ratings rate rates stars star reviews score scores scored scoring average averages"
)
MOST_SHARES = 6


def extend(amount: Reading, language: str) -> Reading:
    """The ratio or range that `amount` opens, or else the amount alone."""
    return _ratio(amount, language) or _odds(amount) or _range(amount, language) or amount


def read_split(token: Token) -> list[Reading]:
    """The shares of a split such as 70/20/10, which add up to a hundred."""
    if not token.is_digits or (token.glued and token.previous.key in "/:$€£"):
        return []
    parts = [token]
    while len(parts) < MOST_SHARES and (mark := parts[-1].next).key in ("/", ":") and mark.next.is_digits:
        parts.append(mark.next)
    if len(parts) < 2 or not all(part.text.isdigit() for part in parts):
        return []
    if sum(int(part.text) for part in parts) != 100:
        return []
    return [Reading(part, part, Decimal(part.text), kind="percent") for part in parts]


def _ratio(part: Reading, language: str) -> Reading | None:
    """ "One in five" and "9 out of 10", as a share."""
    link = part.last.following
    last = next(
        filter(None, (link.phrase(*phrase) for phrase in OUT_OF)), link if link.key in SMALL_OUT_OF else None
    )
    whole = read_amount(last.following, language) if last and part.kind == "count" else None
    if whole is None or whole.kind != "count" or not 0 <= part.value <= whole.value or whole.value <= 1:
        return None
    if whole.value in (5, 10, 100) and (part.step < 1 or _is_rating(part, whole)):
        return None
    if link.key == "in" and (
        is_year(whole) or is_time_unit(whole.last.following) or part.value > 9 and whole.value != 100
    ):
        return None
    if link.key in SMALL_OUT_OF and whole.value > 10:
        return None
    return replace(part, last=whole.last, value=part.value / whole.value, scale=Decimal(1)).as_share()


def _is_rating(part: Reading, whole: Reading) -> bool:
    if whole.after.key == "stars":
        return True
    return part.first.comes_after(RATINGS | {"confidence"}, within=3) and not counted_noun(whole.last)


def _odds(amount: Reading) -> Reading | None:
    """3:1, as a multiple."""
    mark, one = amount.after, amount.after.next
    if amount.is_bare and mark.key == ":" and mark.glued == one.glued and one.text == "1":
        return replace(amount, last=one, kind="multiple")
    return None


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
    if not low.value < high.value and not (link.joins and high.value > 0 > low.value):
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
    return is_open and (link.joins or not counted_noun(high.last)) and not is_year(high)


def _sharing_unit(low: Reading, high: Reading) -> Reading:
    """The low end of "1.2-1.5 million" takes the scale and unit that are written once."""
    if (
        low.scale == 1
        and high.scale != 1
        and (high.scale < 1 or low.value * high.scale < high.value * _slack(low))
    ):
        low = low.times(high.scale, low.last) if low.kind == "count" or high.scale > 1 else low
    return replace(low, kind=high.kind, currencies=high.currencies) if low.kind == "count" else low


def _slack(low: Reading) -> int:
    """A fall "from 3 to 2 million" shares the scale, and a rise "from 800 to 2 million" does not."""
    return 3 if low.before.key in FROM else 1


def _is_change(low: Reading, link: Token) -> bool:
    """ "From 1.4% to 2.1%" is a start and an end: two figures."""
    if link.key not in TO:
        return False
    start = low.before.previous if low.before.key in ("about", "around", "roughly") else low.before
    if start.key in FROM:
        return start.previous.key not in SPREAD and not _is_schedule(link)
    return start.key in CHANGE and low.last.key == "%"


def _is_schedule(link: Token) -> bool:
    """ "From 1 to 14 February" and "from 6 to 8 weeks" are judged whole, by what follows them."""
    return is_time_unit(link.next.following) or is_month(link.next.next)
