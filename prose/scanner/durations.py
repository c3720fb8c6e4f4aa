"""Lengths of time, which are a schedule and not a claim: "90-day", "ten days", "30, 60 and 90 days"."""

from prose.scanner import cldr
from prose.scanner.grammar import is_plural
from prose.scanner.label_words import is_period
from prose.scanner.lexicon import lexicon
from prose.scanner.number_words import SMALL
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

OTHER_UNITS = lexicon("durations", "other units")
QUALIFIERS = lexicon("durations", "qualifiers")
HOURS = words("hour hours hrs minutes mins")
# Nobody schedules 4.2 of these, so a decimal is an average.
MEASURED_UNITS = words("nights days weeks months years")
SERIES_LINKS = words(", / - – and or to und oder")
LONGEST_SERIES = 8  # tokens
# Past these, "450 nights" and "120 hours" are volumes that somebody sold or worked.
LONGEST = {"hours": 96, "nights": 30}
LONGEST_OTHERWISE = 999


def is_time_unit(token: Token) -> bool:
    token = _past_qualifier(token)
    if token.text == "s":  # "15 s" is a film's length, but "30s" may be an age or a decade
        return token.previous.is_digits and not token.glued
    return token.key in OTHER_UNITS or token.key in cldr.time_units(cldr.CALENDAR_UNITS + cldr.CLOCK_UNITS)


def _past_qualifier(token: Token) -> Token:
    return token.following if token.key in QUALIFIERS else token


def is_duration(number: Reading) -> bool:
    unit = _past_qualifier(_unit_after(number.last))
    if number.kind != "count" or not is_time_unit(unit):
        return False
    if number.top > LONGEST.get(unit.key, LONGEST_OTHERWISE):
        return False
    if number.step < 1 and number.first.is_digits and unit is number.after and unit.key in MEASURED_UNITS:
        return False
    if unit is number.after and not is_plural(unit) and _opens_noun(unit):
        return False
    # Time spent each day is a finding about people.
    is_rate = (
        unit.key in HOURS and unit.next.key in ("a", "per", "each", "every") and is_period(unit.next.next)
    )
    return not is_rate or number.value == 24


def _opens_noun(unit: Token) -> bool:
    """As in "90 second-hand cars" and "400 day passes"."""
    word = unit.following
    if unit.key in ("weekend", "night", "season") or word.key in ("passes", "tickets"):
        return word.is_word and is_plural(word)
    return unit.next.joins and word.key not in ("old", "olds", "long")


def _unit_after(last: Token) -> Token:
    """The word after a number, or after the rising series that it opens."""
    if last.next.key == "-" and last.next.glued and not last.next.joins:  # "20- and 10-second"
        return next((word for word in last.next.ahead(6) if word.previous.joins), last.next)
    latest, token = last, last.next
    for _ in range(LONGEST_SERIES):
        if token.key in SERIES_LINKS:
            token = token.next
        elif token.previous is not latest and _is_later(token, latest):
            latest, token = token, token.next
        else:
            break
    return latest.following


def _is_later(token: Token, earlier: Token) -> bool:
    if token.key in SMALL and earlier.key in SMALL:
        return SMALL[token.key] > SMALL[earlier.key]
    return token.text.isdigit() and earlier.text.isdigit() and int(token.text) > int(earlier.text)
