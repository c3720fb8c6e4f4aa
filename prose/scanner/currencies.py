"""Signs, codes and words that make a number money."""

from dataclasses import dataclass
from decimal import Decimal

from prose.scanner import cldr
from prose.scanner.lexicon import lexicon, table
from prose.scanner.tokens import Token, words

ARABIC_INITIALS = {
    ("د", "إ"): "AED",
    ("ر", "س"): "SAR",
    ("ر", "ق"): "QAR",
    ("د", "ك"): "KWD",
    ("ج", "م"): "EGP",
}
LOWER_CASE_CODES = lexicon("currencies", "lower case codes")
CODES_THAT_ARE_WORDS = words("ALL TOP CUP SOS MOP BOB SDG")
THREE_DECIMALS = words("KWD BHD OMR JOD TND LYD")
LONGEST_NAME = 4  # "United Arab Emirates dirham"


@dataclass(frozen=True)
class Currency:
    codes: tuple[str, ...]
    last: Token
    worth: Decimal = Decimal(1)


def _codes(section: str) -> dict[str, tuple[str, ...]]:
    return table("currencies", section)


def currency_openers() -> set[str]:
    """The key of every token at which `currency_before` can find one."""
    written = (*_codes("initials"), *cldr.currency_codes(), *CODES_THAT_ARE_WORDS)
    return {
        *_codes("signs"),
        *_codes("homes"),
        *LOWER_CASE_CODES,
        *(initial for initial, _ in ARABIC_INITIALS),
        *map(str.lower, written),
    }


def currency_before(token: Token) -> Currency | None:
    """The currency that starts at `token`, if it is one that may stand before a number."""
    currency = _either_side(token)
    if currency is None and token.text in _codes("initials") and _is_sum(token):
        currency = Currency(_codes("initials")[token.text], token)
    if currency and currency.last.is_word and currency.last.next.key == "." and not _is_code(token):
        return Currency(currency.codes, currency.last.next)  # Rs. 500
    return currency


def currency_after(token: Token) -> Currency | None:
    """The currency that starts at `token`, if it is one that may follow a number."""
    if currency := _either_side(token) or _full_name(token):
        return currency
    if token.key in _codes("names"):
        return Currency(_codes("names")[token.key], token)
    if token.key == "won" and (token.previous.is_word or "," in token.previous.text):
        return Currency(("KRW",), token)
    if token.key in _codes("hundredths") and (len(token.text) > 1 or _is_small_change(token)):
        return Currency(_codes("hundredths")[token.key], token, Decimal("0.01"))
    return None


def _either_side(token: Token) -> Currency | None:
    sign = token.next
    if sign.glued and sign.key in _codes("signs") and not sign.is_word:
        if token.key in _codes("homes"):
            return Currency(_codes("homes")[token.key], sign)
        if _is_code(token):
            return Currency((token.text.upper(),), sign)
    if token.key in _codes("signs"):
        return Currency(_codes("signs")[token.key], token)
    if _is_code(token):
        return Currency((token.text.upper(),), token)
    if sign.key == "." and (code := ARABIC_INITIALS.get((token.key, sign.next.key))):
        return Currency((code,), sign.next)
    return None


def _is_code(token: Token) -> bool:
    if token.text in CODES_THAT_ARE_WORDS:
        return "," in token.next.text and token.next.is_digits
    return token.key in LOWER_CASE_CODES or token.text in cldr.currency_codes()


def _full_name(token: Token) -> Currency | None:
    name: tuple[str, ...] = (token.key,)
    for last in token.ahead(LONGEST_NAME - 1):
        name = (*name, last.key)
        if code := cldr.currency_names().get(name):
            return Currency((code,), last)
    return None


def _is_sum(letter: Token) -> bool:
    """R95 and N45m are money, while R2 is a round and N95 a mask."""
    digits = letter.next
    if len(letter.text) > 1:
        return True
    if not digits.is_digits or (letter.glued and letter.previous.key in ("&", "/")):
        return False
    if letter.text in ("P", "Q", "K"):  # far oftener a priority or a quarter
        is_scaled = len(digits.text) > 1 and digits.next.key in ("m", "bn", "million", "billion")
        return digits.glued and ("," in digits.text or is_scaled)
    if not digits.text.isdigit() or digits.next.key in ("k", "m", "bn", "million", "billion"):
        return True
    if letter.text == "N":
        return len(digits.text) > 2
    return len(digits.text) > 1 or digits.next.is_digits


def _is_small_change(letter: Token) -> bool:
    """9p and 50c, but not 1080p or 30C."""
    whole_part = letter.previous.text.split(".")[0]
    return letter.glued and not letter.is_capitalised and len(whole_part) <= 2
