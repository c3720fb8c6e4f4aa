"""Words and letters that multiply the number before them."""

from prose.scanner import cldr
from prose.scanner.grammar import FUNCTION_WORDS
from prose.scanner.tokens import Token, words


def _table(rows: dict[str, int]) -> dict[str, int]:
    return {name: scale for names, scale in rows.items() for name in names.split()}


SPELT = _table(
    {"dozen dozens": 12, "hundred": 100, "thousand": 10**3, "lakh lakhs lac lacs": 10**5, "million": 10**6}
    | {"crore crores": 10**7, "billion": 10**9, "trillion": 10**12}
)
ENGLISH = SPELT | _table(
    {
        "k grand": 10**3,
        "m mn mm mln millions": 10**6,
        "cr": 10**7,
        "b bn bln billions": 10**9,
        "tn trn tln": 10**12,
    }
)
# Abbreviations that keep their full stop, and spellings that CLDR lacks.
ABBREVIATED = _table({"tsd tys тыс": 10**3, "mio mill млн": 10**6, "mrd mld md mds млрд": 10**9})
OTHERS = _table({"الف ألفا الاف": 10**3, "万": 10**4, "مليونا": 10**6, "亿 億": 10**8, "مليارات": 10**9})
METRES_NEXT = words("wide high tall long deep radius away walk pool sprint")


def read_scale(token: Token, *, is_money: bool) -> tuple[int, Token] | None:
    """What the scale at `token` is worth, and its last token."""
    key = token.key
    if not token.is_word:
        return None
    if key == "mil":
        return (10**6 if _is_english(token) else 10**3), token
    if key in ("l", "t") and is_money and token.glued and token.is_capitalised:
        return (10**5 if key == "l" else 10**12), token
    if key in ENGLISH:
        return (ENGLISH[key], token) if is_money or not _is_something_else(token) else None
    if key in ABBREVIATED:
        stop = token.next
        return ABBREVIATED[key], stop if stop.key == "." and stop.glued else token
    scale = OTHERS.get(key) or cldr.scales().get(key)
    return (scale, token) if scale and not (key == "bin" and _is_english(token)) else None


def is_continental(token: Token) -> bool:
    """A scale word from a language that writes a decimal comma."""
    known = token.key in ABBREVIATED or token.key in cldr.scales()
    return known and token.key not in ENGLISH and token.key < "\u0600"  # where the Arabic script begins


def _is_english(token: Token) -> bool:
    around = [*token.behind(6), *token.ahead(4)]
    return token.glued or any(len(other.key) > 2 and other.key in FUNCTION_WORDS for other in around)


def _is_something_else(token: Token) -> bool:
    """Without a currency, a letter may be a length, part of a name (B2B, M&S) or a label (2b)."""
    after = token.next
    if len(token.key) > 2:
        return token.key == "grand" and after.is_word and after.key not in FUNCTION_WORDS
    if after.glued and (after.is_digits or after.key == "&" or (after.joins and not token.glued)):
        return True
    if token.text == "m":
        return after.key in METRES_NEXT or (not token.glued and token.previous.text.isdigit())
    if token.key == "b":
        return not token.glued or (token.text == "b" and token.previous.text.isdigit())
    return token.text == "mm"
