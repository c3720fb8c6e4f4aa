"""Read one number with everything that belongs to it: minus, currency, scale and unit."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

from prose.scanner import cldr
from prose.scanner.currencies import Currency, currency_after, currency_before, currency_openers
from prose.scanner.grammar import is_content
from prose.scanner.number_words import OPENERS, read_words, with_added_fraction
from prose.scanner.numerals import read_numeral
from prose.scanner.reading import ONE, Reading
from prose.scanner.scales import SPELT, read_scale
from prose.scanner.tokens import OPAQUE, Token, words

PERCENT_PHRASES = {
    "percentage points, percentage point, percent, per cent, percentage, %, pct, pc, pp, ppt, ppts, pts": "1",
    "prozent, prozentpunkte, pour cent, pourcent, porciento, por ciento, por cento": "1",
    "per cento, procent, процентов": "1",
    "بالمئة, بالمائة, في المئة, في المائة": "1",
    "basis points, basis point, bps, bp": "0.01",
    "‰, per mille, promille": "0.1",
}
PERCENT_UNITS = {
    tuple(phrase.split()): Decimal(worth)
    for phrases, worth in PERCENT_PHRASES.items()
    for phrase in phrases.split(", ")
}
PERCENT_OPENERS = frozenset(phrase[0] for phrase in PERCENT_UNITS)
MINUS_WORDS, MINUS_SIGNS, MARKS_IN_FRONT = words("minus negative"), words("- – −"), words("% x ×")
RATE_WORDS = words("a an per each every daily weekly monthly")
SLANG = {"fiver": (5, ("GBP", "EUR")), "tenner": (10, ("GBP", "EUR")), "grand": (1000, ("GBP", "USD"))}
LINKS_TO_CURRENCY = words("de di d van")  # 3 millions d'euros
SCALED_CODES = {"K": 10**3, "T": 10**3, "M": 10**6, "B": 10**9}  # MEUR, TEUR, kSEK
SCALED_CROWNS = {"tkr": 10**3, "mkr": 10**6, "mdkr": 10**9}


@cache
def amount_openers() -> frozenset[str]:
    """The key of every token but digits that can start an amount. Most words need no further look."""
    return frozenset([*OPENERS, *currency_openers(), *MINUS_WORDS, *MINUS_SIGNS, *MARKS_IN_FRONT])


def read_amount(token: Token, language: str) -> Reading | None:
    """The amount that starts at `token`, if one does."""
    if not _is_minus(token):
        return _unsigned(token, language)
    amount = _unsigned(token.next, language)
    return replace(amount, first=token, value=-amount.value) if amount else None


def _is_minus(token: Token) -> bool:
    before = token.previous
    if token.key in MINUS_WORDS:
        return before.is_break or before.key in ("of", "at", "to", "is", "was", "a", ":")
    if token.key not in MINUS_SIGNS or not token.next.glued or token.next.text.islower():
        return False
    return before.key in "([=:~≈<>/" if token.glued else token.key == "−" or not before.is_digits


def _unsigned(token: Token, language: str) -> Reading | None:
    if currency := currency_before(token):
        return _money(token, currency, language)
    if token.key == "a" and token.next.key in SLANG and not is_content(token.next.following):
        value, currencies = SLANG[token.next.key]
        return Reading(token, token.next, Decimal(value), kind="money", currencies=currencies)
    if token.text in MARKS_IN_FRONT:
        return _marked_in_front(token, language)
    number = _number(token, language, ())
    if number is None or number.kind == "multiple":
        return number
    return _with_unit(_scaled(number, is_money=False))


def _number(token: Token, language: str, currencies: tuple[str, ...]) -> Reading | None:
    return read_numeral(token, language, currencies) if token.is_digits else read_words(token)


def _money(first: Token, currency: Currency, language: str) -> Reading | None:
    """An amount whose currency comes first."""
    start = currency.last.next
    # The hyphen of "$-5" and "EUR -5" is a minus; that of "EUR-5" is not.
    is_negative = start.key in ("-", "−") and start.next.glued and not (start.glued and currency.last.is_word)
    if is_negative or start.key == "$":  # AUD $50
        start = start.next
    number = _number(start, language, currency.codes)
    if number is None or number.kind != "count" or number.is_fraction or number.after.key == "%":
        return None
    number = _scaled(number, is_money=True)
    value = -number.value if is_negative else number.value
    return _narrowed(replace(number, first=first, value=value, kind="money", currencies=currency.codes))


def _marked_in_front(mark: Token, language: str) -> Reading | None:
    """%40, as in Turkish and Arabic, and x3."""
    if (mark.glued and mark.previous.shape != "sign") or not (mark.next.glued and mark.next.is_digits):
        return None
    number = read_numeral(mark.next, language, ())
    return replace(number, first=mark, kind="percent" if mark.key == "%" else "multiple", is_fraction=False)


def _scaled(number: Reading, *, is_money: bool) -> Reading:
    if number.is_fraction:
        word = _past_of_a(number.last.following)
        whole = 10**6 if word.key == "mil" else SPELT.get(word.key)
        return number.times(whole, word) if whole else number
    number = with_added_fraction(number) if number.first.is_digits else number
    for _ in range(2):  # "3 lakh crore", "2 mil millones"
        token = number.last.following if number.last.following.key in SPELT else number.after
        scale = read_scale(token, is_money=is_money or token.next.key in ("€", "$", "£"))
        if scale is None or scale[0] <= number.scale or (number.scale > 1 and len(token.key) < 3):
            break
        number = number.times(*scale)
    if number.last.key not in SPELT:
        return number
    longer = with_added_fraction(number)
    return number if longer.after.key in SPELT else longer


def _past_of_a(token: Token) -> Token:
    token = token.following if token.key == "of" else token
    return token.following if token.key in ("a", "an") else token


def _with_unit(number: Reading) -> Reading:
    unit = _past_of_a(number.last.following) if number.is_fraction else number.last.following
    if _may_be_percent(unit):
        for phrase, worth in PERCENT_UNITS.items():
            if last := unit.phrase(*phrase):
                return replace(_worth(number, worth, last), kind="percent")
    if number.is_fraction:
        return number.as_share()
    if _is_times(unit):
        return replace(number, last=unit, kind="multiple")
    if unit.key in SCALED_CROWNS and number.scale == 1:
        return replace(
            number.times(SCALED_CROWNS[unit.key], unit), kind="money", currencies=("SEK", "NOK", "DKK")
        )
    if unit.text[1:] in cldr.currency_codes() and unit.text[0].upper() in SCALED_CODES and number.scale == 1:
        money = number.times(SCALED_CODES[unit.text[0].upper()], unit)
        return replace(money, kind="money", currencies=(unit.text[1:],))
    if currency := _trailing_currency(number):
        money = replace(
            _worth(number, currency.worth, currency.last), kind="money", currencies=currency.codes
        )
        return _with_cents(_narrowed(money))
    return number


def _may_be_percent(unit: Token) -> bool:
    if unit.key == "%":
        return unit.glued or not (unit.next.is_digits and unit.next.glued)
    return unit.key in PERCENT_OPENERS and unit.text not in ("BP", "PC")


def _worth(number: Reading, worth: Decimal, last: Token) -> Reading:
    return replace(number, last=last, is_fraction=False) if worth == ONE else number.times(worth, last)


def _is_times(unit: Token) -> bool:
    if unit.key in ("x", "×"):
        return unit.glued or not (
            unit.next.is_digits or currency_before(unit.next) or unit.next.key == OPAQUE
        )
    return unit.key in ("fold", "fach") or (unit.key == "times" and unit.next.key not in RATE_WORDS)


def _trailing_currency(number: Reading) -> Currency | None:
    token = number.last.following if number.last.following.text.islower() else number.after
    if number.scale > 1 and token.key in LINKS_TO_CURRENCY:
        token = token.next.next if token.next.key == "'" else token.next
    currency = currency_after(token)
    if currency is None:
        return None
    # In "by 2027 EUR 5m" the currency is the next number's; in "5 € 10 €" each has its own.
    other = currency.last.next
    if _is_decimal_mark(token):
        return currency
    if other.is_digits and currency_before(token) and (other.glued or not token.glued):
        return currency if currency_after(other.next) else None
    return currency


def _is_decimal_mark(sign: Token) -> bool:
    """The French 12€50."""
    cents = sign.next
    return sign.key == "€" and sign.glued and cents.glued and len(cents.text) == 2 and cents.next.key != "€"


def _narrowed(money: Reading) -> Reading:
    """Take in a second currency that says which was meant: "$600K Cdn"."""
    second = currency_after(money.after)
    if second is None or second.worth != ONE or second.last.next.is_digits:
        return money
    shared = tuple(code for code in money.currencies if code in second.codes)
    if not shared:
        return money
    is_aside = second.last.key == "cdn"  # a note on the sum, and no currency's name or code
    return replace(money, last=money.last if is_aside else second.last, currencies=shared)


def _with_cents(money: Reading) -> Reading:
    """As in "three dollars and fifty cents" and "two pounds fifty"."""
    start = money.after.next if money.after.key == "and" else money.after
    cents = _number(start, "en", ())
    if cents is None or money.step != 1 or cents.kind != "count" or cents.is_fraction or cents.value >= 100:
        return money
    is_named = cents.after.key in ("cents", "pence")
    is_spoken = (
        money.is_spelt and cents.is_spelt and cents.value >= 10 and not is_content(cents.last.following)
    )
    if not (is_named or (start is money.after and (is_spoken or _is_decimal_mark(money.last)))):
        return money
    last = cents.after if is_named else cents.last
    return replace(money, last=last, value=money.value + cents.value / 100, step=Decimal("0.01"))
