"""Read digits, in any of the ways that thousands and decimals are marked."""

import re
from decimal import Decimal

from prose.scanner import cldr
from prose.scanner.currencies import THREE_DECIMALS, currency_after, currency_before
from prose.scanner.folding import FRACTION_SLASH
from prose.scanner.label_words import is_numbering_word
from prose.scanner.reading import Reading, step_of
from prose.scanner.scales import is_continental, read_scale
from prose.scanner.tokens import Token

AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
LAST_GROUP = re.compile(r"\d{3}(?:[.,]\d{1,2})?")
DENOMINATORS = ("2", "3", "4", "5", "6", "8")  # beyond these, 7/10 is a score and 3/12 a date
MOST_GROUPS = 5


def read_numeral(token: Token, language: str, currencies: tuple[str, ...]) -> Reading:
    if fraction := _fraction(token):
        return fraction
    digits, last = _spaced_groups(token)
    mark = _decimal_mark(digits, token, language, currencies)
    whole, _, decimals = digits.partition(mark) if mark else (digits, "", "")
    value = Decimal(re.sub(r"\D", "", whole) + "." + decimals)
    number = Reading(token, last, value, step=Decimal(1).scaleb(-len(decimals)))
    if digits.isdigit() and (part := _fraction(last.next)):
        return Reading(token, part.last, value + part.value, step=part.step)
    return _with_exponent(number)


def _fraction(token: Token) -> Reading | None:
    slash, under = token.next, token.next.next
    is_typed = slash.key == "/" and under.glued and under.text in DENOMINATORS and under.next.key != "/"
    if not (is_typed or slash.key == FRACTION_SLASH) or not (token.text.isdigit() and under.text.isdigit()):
        return None
    if not 0 < int(token.text) < int(under.text):
        return None
    value = Decimal(token.text) / Decimal(under.text)
    return Reading(token, under, value, step=step_of(value), is_fraction=True)


def _spaced_groups(token: Token) -> tuple[str, Token]:
    """Join 1 200 000, but not the two numbers in "week 3 500 leads"."""
    digits, last = token.text, token
    if (
        len(digits) > 3
        or digits.startswith("0")
        or (_is_label(token) and not token.next.text.startswith("0"))
    ):
        return digits, last
    for group in token.ahead(MOST_GROUPS):
        is_group = group.start == last.end + 1 and LAST_GROUP.fullmatch(group.text) and group.next.key != "%"
        if not (digits.isdigit() and is_group):
            break
        digits, last = digits + group.text, group
    return digits, last


def _is_label(token: Token) -> bool:
    word = token.previous
    is_code = token.glued and word.is_word and currency_before(word) is None
    return is_code or is_numbering_word(word)


def _decimal_mark(digits: str, token: Token, language: str, currencies: tuple[str, ...]) -> str | None:
    marks = [character for character in digits if character in ".,"]
    if not marks or marks.count(marks[-1]) > 1:
        return None
    if AMBIGUOUS.fullmatch(digits) and not _is_decimal(token, marks[0], language, currencies):
        return None
    return marks[-1]


def _is_decimal(token: Token, mark: str, language: str, currencies: tuple[str, ...]) -> bool:
    """Whether the mark in 1.250 or 1,250 is a decimal one. Three decimals are rare, so it needs a reason."""
    after = token.next
    if is_continental(after) or cldr.writes_decimal_comma(language):
        return mark == "," and not token.text.endswith("000")
    if mark == ",":
        return False
    if after.key in ("%", "x", "×", "percent") or read_scale(after, is_money=bool(currencies)):
        return True
    if not currencies and (currency := currency_after(after)):
        return currency.codes[0] in THREE_DECIMALS
    if token.previous.key in ("$", "£") and currencies[:1] in (("USD",), ("GBP",)):
        return not token.text.endswith("0")
    return bool(currencies) and currencies[0] in THREE_DECIMALS


def _with_exponent(number: Reading) -> Reading:
    """1.3e6 and 10^6."""
    mark, power = number.after, number.after.next
    if not (mark.glued and power.glued and power.text.isdigit() and len(power.text) <= 2):
        return number
    if mark.text == "e" and not (power.next.glued and power.next.is_word):
        return number.times(10 ** int(power.text), power)
    if mark.text == "^" and number.value == 10:
        return Reading(number.first, power, Decimal(1)).times(10 ** int(power.text), power)
    return number
