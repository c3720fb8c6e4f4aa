"""Words that number the thing after them: months, weeks, phases, tables."""

from prose.scanner import cldr
from prose.scanner.lexicon import lexicon
from prose.scanner.tokens import Token, words

SHORT_MONTHS = lexicon("labels", "short months")
MONTHS_THAT_ARE_WORDS = words("may march mar august")
PERIODS = lexicon("labels", "periods")
NUMBERING = lexicon("labels", "numbering")
# Orders as well as names: "Test 2 is over", but "Test 2 creatives".
VERBS = lexicon("labels", "verbs")
# Everyday nouns, which number only what is small and counts nothing.
LOOSE_NUMBERING = VERBS | lexicon("labels", "loose numbering")
ABBREVIATIONS = lexicon("labels", "abbreviations")


def is_month(token: Token) -> bool:
    if token.key in MONTHS_THAT_ARE_WORDS and not token.is_capitalised:
        return token.next.is_digits and len(token.next.text) == 4
    return token.key in SHORT_MONTHS or token.key in cldr.months()


def is_period(token: Token) -> bool:
    key = token.key.removeprefix("ال")  # the Arabic article
    return key in PERIODS or key in cldr.time_units(cldr.CALENDAR_UNITS)


def is_numbering_word(token: Token) -> bool:
    return token.key in NUMBERING or is_period(token) or is_month(token)
