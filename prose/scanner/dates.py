"""Numbers that tell the time: years, days of the month, hours and durations."""

from prose.scanner import cldr
from prose.scanner.grammar import DETERMINERS, HEDGES, METRICS, counted_noun
from prose.scanner.label_words import is_month, is_period
from prose.scanner.number_words import SMALL
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

YEARS = range(1900, 2101)
HISTORIC_YEARS = range(1500, 1900)
SINCE = words("in since est established founded circa seit depuis desde dal sinds عام سنة")
YEAR_LEADS = (
    DETERMINERS
    | SINCE
    | words(
        """by until till before after during through throughout from for of on vs versus against early mid late
    spring summer autumn fall winter christmas fiscal calendar year and to - – / bis ab im en"""
    )
)
OF_A_YEAR = words(
    """levels results figures numbers prices rates targets plans budgets sales revenues costs benchmarks
    baselines accounts goals objectives priorities trends forecasts volumes campaigns elections awards
    olympics games rules regulations guidelines learnings earnings margins terms values totals averages"""
)
SHORT_UNITS = words("h hr hrs min mins sec secs wk wks mo mos mth mths yr yrs std ms")
OTHER_UNITS = words(
    """quarter quarters fortnight fortnights decade decades century centuries weekend weekends night nights
    season seasons jahren tagen monaten werktage werktagen wöchig tägig tägige tägigen wöchige wöchigen
    jährige jährigen jähriger année années عاما عام أعوام يوم ساعات"""
)
QUALIFIERS = words(
    "working business calendar consecutive full more further extra straight whole short trading clear"
)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun")
AT_AN_HOUR = (
    words("up open opens close closes meet meets start starts begin begins leave arrive doors") | WEEKDAYS
)
LONGEST_SCHEDULE = 1000  # "4,000 hours" or "12,000 nights" is a volume


def is_year(number: Reading) -> bool:
    if not (
        number.is_plain and number.first.is_digits and len(number.first.text) == len(number.last.text) == 4
    ):
        return False
    year, before = int(number.value), number.before
    noun = counted_noun(number.last)
    if year in HISTORIC_YEARS:
        lead = before.previous if before.key == "." else before
        return lead.key in SINCE and noun is None
    if year not in YEARS or int(number.top) not in YEARS:
        return False
    if is_month(before) or before.key in ("in", "since"):
        return not (year % 100 == 0 and noun and before.previous.key in ("bring", "brings", "brought"))
    if year % 50 == 0 and year != 2050 and not (before.key in SINCE or before.key == "year" or before.joins):
        return False  # a round number is seldom the year 2000
    if number.after.key in ("per", "+") or (before.key in HEDGES - {"than", "over", "under"} and noun):
        return False
    if noun is None:
        return not (before.key in ("of", "is", "at") and before.previous.key in METRICS and year > 2035)
    is_attribute = (
        before.key in YEAR_LEADS
        or before.key.endswith("'s")
        or before.is_capitalised
        and not before.opens_sentence
    )
    is_attribute = (
        is_attribute
        or (before.is_digits and before.glued)
        or (before.key == "," and before.previous.is_digits)
    )
    return (
        is_attribute
        or noun.key in OF_A_YEAR
        or (number.first.opens_sentence and 2015 <= year <= 2035 and noun is not number.after)
    )


def is_moment(number: Reading) -> bool:
    """A day of the month, or an hour of the day."""
    if not number.is_plain or number.top > 31 or number.value < 1:
        return False
    after, before = number.after, number.before
    if _leads_to_month(after) or (
        after.key in ("and", "&", "und", "et", "y", ",", ".") and _is_second_day(after)
    ):
        return True
    if after.key in ("o'clock", "noon") or (number.value, number.high) == (9, 5):
        return True
    if counted_noun(number.last):
        return False
    if before.key in WEEKDAYS or (
        after.key == "." and is_period(after.next) and before.key in ("der", "im", "ab", "die", "zum", "am")
    ):
        return True
    return before.key == "at" and number.top <= 12 and before.previous.key in AT_AN_HOUR


def _leads_to_month(token: Token) -> bool:
    if token.key == "." and token.next.key in ("may", "march"):
        return False
    return is_month(token.next if token.key in (".", "de", "of", "-") else token)


def _is_second_day(link: Token) -> bool:
    """The 3 of "3 and 4 May" or "3. bis 9. Mai"."""
    day = link.next.next if link.key == "." else link.next
    return link.key != "," and day.is_digits and len(day.text) <= 2 and _leads_to_month(day.next)


def is_time_unit(token: Token) -> bool:
    token = token.following if token.key in QUALIFIERS else token
    units = cldr.time_units(cldr.CALENDAR_UNITS + cldr.CLOCK_UNITS)
    return token.key in units or token.key in SHORT_UNITS or token.key in OTHER_UNITS


def is_duration(number: Reading) -> bool:
    if not number.is_bare or number.top >= LONGEST_SCHEDULE:
        return False
    unit = _unit_of_series(number.last)
    if unit.key == "+":
        unit = unit.next
    if not is_time_unit(unit):
        return False
    if (
        unit is number.after
        and (unit.next.joins or unit.key == "second" or unit.key == "night")
        and counted_noun(unit)
        and number.top > 1
        and not unit.key.endswith("s")
    ):
        return unit.key == "second" and not unit.next.joins  # "400 day-trippers", "90 second-hand cars"
    # Time spent per day is a finding about people, not a schedule.
    is_clock = unit.key in ("hour", "hours", "minutes", "hrs", "mins")
    is_rate = unit.next.key in ("a", "per", "each", "every") and is_period(unit.next.next)
    return not (is_clock and is_rate and number.value != 24)


def _unit_of_series(last: Token) -> Token:
    """The "days" of "30, 60 and 90 days", "30/60/90-day" or "15- and 30-second"."""
    token = last.next
    for _ in range(8):
        is_link = token.key in (",", "/", "-", "–", "and", "or", "to", "und", "oder")
        is_number = token.is_digits and token.text.isdigit() and len(token.text) <= 3
        is_spelt = token.key in SMALL and last.is_word
        if not (is_link or ((is_number or is_spelt) and not token.previous.is_digits)):
            break
        token = token.next
    is_alone = token.previous is last or (token.previous.joins and token.previous.previous is last)
    ends_on_number = token.previous.is_digits or token.previous.key in SMALL or token.previous.joins
    return token if is_alone or (ends_on_number and _rises(last, token)) else last.next


def _rises(first: Token, unit: Token) -> bool:
    """A series of durations rises; in "grew by 40, 12 months later" the 40 is not one of them."""
    other = unit.previous.previous if unit.previous.joins else unit.previous
    if not (first.text.isdigit() and other.text.isdigit()):
        return first.is_word
    return int(first.text) < int(other.text) or first.next.key in ("-", "/")
