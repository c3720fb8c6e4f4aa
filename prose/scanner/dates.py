"""Numbers that name a moment: years, days of the month and hours of the day."""

from prose.scanner.grammar import DETERMINERS, HEDGES
from prose.scanner.label_words import is_month, is_period
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

HISTORIC_YEARS = range(1500, 1900)
YEARS = range(1900, 2051)
NEAR_YEARS = range(2010, 2041)  # the ones that a plan is likely to speak of
ROUND_YEARS = (1900, 1950, 2000)  # more often a count
SINCE = words("in since est established founded circa year seit depuis desde dal sinds عام سنة")
DATING = words("dates dating dated born built")
YEAR_LEADS = words(
    """by until till before after during through throughout from for of on vs versus against early mid late
    spring summer autumn fall winter christmas fiscal calendar and to with than - – / , bis ab im en"""
)
OF_A_YEAR = words(
    """levels results figures numbers prices rates targets plans budgets sales revenues costs benchmarks
    baselines accounts goals objectives priorities trends forecasts volumes campaigns elections awards
    olympics games rules regulations guidelines learnings earnings margins terms values totals averages"""
)
SEASONS = words("spring summer autumn fall winter of in since fy")
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun")
AT_AN_HOUR = WEEKDAYS | words(
    "up open opens close closes meet meets start starts begin begins leave arrive tonight today tomorrow"
)
DAY_LINKS = words("and & or und bis et au y al")


def is_year(number: Reading) -> bool:
    if not (number.is_plain and number.first.is_digits):
        return False
    lead = number.before.previous if number.before.key in (".", "'") else number.before
    if number.before.key == "'" and len(number.first.text) == 2:
        return lead.key in SEASONS or is_month(lead) or lead.is_digits
    if len(number.first.text) != 4 or len(number.last.text) != 4:
        return False
    year = int(number.value)
    is_dated = lead.key in SINCE or is_month(lead) or (lead.key == "," and is_month(lead.previous.previous))
    is_dated = is_dated or number.first.comes_after(DATING, within=3)
    if year in HISTORIC_YEARS or year in ROUND_YEARS:
        return is_dated and not number.noun
    if year not in YEARS or int(number.top) not in YEARS or number.after.key in ("per", "+"):
        return False
    return is_dated or number.noun is None or _dates_its_noun(number, number.noun)


def _dates_its_noun(number: Reading, noun: Token) -> bool:
    """As in "our 2025 customers", but not "holds 2025 active donors"."""
    lead = number.before
    if lead.key in DETERMINERS or lead.key.endswith("'s") or lead.joins:
        return True
    if lead.key in HEDGES - {"than", "over", "under"} or int(number.value) not in NEAR_YEARS:
        return False
    is_titled = (lead.is_capitalised and not lead.opens_sentence) or lead.is_digits
    return lead.key in YEAR_LEADS or is_titled or noun.key in OF_A_YEAR or number.first.opens_sentence


def is_moment(number: Reading) -> bool:
    """A day of the month, or an hour of the day."""
    if not number.is_plain or number.top > 31 or number.value < 1:
        return False
    before, after = number.before, number.after
    if _leads_to_month(after) or _leads_to_later_day(after) or after.key in ("o'clock", "noon"):
        return True
    if after.phrase("in", "the") and after.next.next.key in ("morning", "afternoon") and number.is_spelt:
        return True
    if number.noun:
        return False
    if after.key == "." and is_period(after.next) and before.key in ("der", "die", "im", "am", "zum"):
        return True  # in der 3. Woche
    if before.key in WEEKDAYS:
        return before.previous.key in ("on", "from", "by", "until")
    return before.key == "at" and number.top <= 12 and before.previous.key in AT_AN_HOUR


def _leads_to_month(token: Token) -> bool:
    if token.key == "." and token.next.key in ("may", "march"):
        return False  # the next sentence
    return is_month(token.next if token.key in (".", "de", "of") or token.joins else token)


def _leads_to_later_day(token: Token) -> bool:
    """The 3 of "3 and 4 May" or "3. bis 9. Mai"."""
    link = token.next if token.key == "." else token
    day = link.next
    is_link = link.key in DAY_LINKS or link.joins
    return is_link and day.is_digits and len(day.text) <= 2 and _leads_to_month(day.next)
