"""Numbers that name a moment: years, days of the month and hours of the day."""

import re

from prose.scanner.grammar import DETERMINERS, HEDGES, PREPOSITIONS, is_english, is_metric
from prose.scanner.label_words import is_month, is_period
from prose.scanner.lexicon import lexicon
from prose.scanner.number_words import SMALL
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

HISTORIC_YEARS = range(1500, 1900)
YEARS = range(1900, 2051)
NEAR_YEARS = range(2010, 2041)  # the ones that a plan is likely to speak of
ROUND_YEARS = (1900, 1950, 2000)  # more often a count
SINCE = lexicon("dates", "since")
TAKING_IN = lexicon("dates", "taking in")
DATING = words("dates dating dated born built")
YEAR_LEADS = lexicon("dates", "year leads")
OF_A_YEAR = lexicon("dates", "of a year")
SEASONS = words("spring summer autumn fall winter of in since fy")
WEEKDAYS = lexicon("dates", "weekdays")
AT_AN_HOUR = WEEKDAYS | lexicon("dates", "at an hour")
BEFORE_AN_HOUR = words("at from to until till by before after")
QUARTER_HOUR = re.compile(r"(?:0?[6-9]|1\d|2[0-3])\.(?:00|15|30|45)")
SHOPPING_DAYS = ("10.10", "11.11", "12.12")
DOUBTFUL_MONTHS = words("mar set out ago gen mag")  # everyday words as well
MOST_DAYS = 5  # a weekly date within a month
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
    if lead.key == "year" and lead.previous.key == "the":
        return number.noun is None
    if _is_object(number):
        return False
    if year in HISTORIC_YEARS or year in ROUND_YEARS:
        return is_dated and not number.noun
    if year not in YEARS or int(number.top) not in YEARS or number.after.key in ("per", "+"):
        return False
    return is_dated or number.noun is None or _dates_its_noun(number, number.noun)


def _is_object(number: Reading) -> bool:
    """As in "brought in 1998 orders" and "built 2010 homes", but not "in 1998 orders doubled"."""
    noun, lead = number.noun, number.before
    if noun is None or noun.key in OF_A_YEAR or number.after.key.endswith("ing"):
        return False
    if lead.key != "in":
        is_headcount = number.after.key == "people" or (lead.key == "the" and noun.next.key == "who")
        return lead.key == "built" or is_headcount
    ends_clause = not noun.next.is_word or noun.next.key in PREPOSITIONS | DETERMINERS
    is_far = int(number.value) not in NEAR_YEARS and noun is number.after
    return lead.previous.key in TAKING_IN or (is_far and ends_clause and not lead.opens_sentence)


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
    if _is_dotted_time(number):
        return True
    if not number.is_plain or number.top > 31 or number.value < 1:
        return False
    before, after = number.before, number.after
    if _leads_to_month(after) or _leads_to_later_day(after) or after.key in ("o'clock", "noon"):
        return True
    if after.phrase("in", "the") and after.next.next.key in ("morning", "afternoon", "evening"):
        return number.is_spelt or before.key in BEFORE_AN_HOUR
    if number.noun:
        return False
    if after.key == "." and is_period(after.next) and before.key in ("der", "die", "im", "am", "zum"):
        return True  # in der 3. Woche
    if before.key in WEEKDAYS:
        return before.previous.key in ("on", "from", "by", "until")
    if before.key in ("till", "until"):
        return number.top <= 12 and (not after.is_word or after.key in PREPOSITIONS - {"of"})
    is_hour = before.key == "at" and (
        before.previous.key in AT_AN_HOUR or after.key in ("tomorrow", "tonight", "sharp")
    )
    return number.top <= 12 and (is_hour or (after.key in ("till", "until") and _is_hour(after.next)))


def _is_hour(token: Token) -> bool:
    return token.is_digits or token.key in SMALL or token.key in ("late", "noon", "midnight")


def _is_dotted_time(number: Reading) -> bool:
    """As in "at 10.30", "9.00-17.30" and "the 11.11 sale", where nothing is being measured."""
    if number.is_bare and (number.first.text in SHOPPING_DAYS or number.after.key == "sale"):
        return "." in number.first.text and not any(is_metric(word) for word in number.first.behind(8))
    if not (number.is_bare and all(QUARTER_HOUR.fullmatch(end.text) for end in (number.first, number.last))):
        return False
    is_timed = number.high is not None or number.before.key in WEEKDAYS | BEFORE_AN_HOUR
    is_timed = is_timed and number.after.key not in ("per", "a", "each")
    return is_timed and not number.noun and not any(is_metric(word) for word in number.first.behind(8))


def _leads_to_month(token: Token) -> bool:
    if token.key == "." and token.next.key in ("may", "march"):
        return False  # the next sentence
    month = token.next if token.key in (".", "de", "of") or token.joins else token
    is_date_next = (
        month.next.is_break or month.next.key in ("-", "–", "/", ".") or month.next.text[:2] == "20"
    )
    return is_month(month) or (month.key in DOUBTFUL_MONTHS and is_date_next and not is_english(month))


def _leads_to_later_day(token: Token) -> bool:
    """The 3 of "3, 10 and 17 May", "Mon 3 – Fri 7 May" or "3. bis 9. Mai"."""
    for _ in range(MOST_DAYS):
        link = token.next if token.key == "." else token
        day = link.next.next if link.next.key in WEEKDAYS else link.next
        is_link = (
            link.key in DAY_LINKS or link.joins or (link.key in ("-", "–", "to") and link.next is not day)
        )
        if not ((is_link or link.key == ",") and day.is_digits and len(day.text) <= 2):
            return False
        if _leads_to_month(day.next):
            return is_link  # a list of days ends with "and", so a last comma only closes a clause
        token = day.next
    return False
