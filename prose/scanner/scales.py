"""Words and letters that multiply the number before them."""

from prose.scanner import cldr
from prose.scanner.grammar import is_content, is_english
from prose.scanner.label_words import LOOSE_NUMBERING, NUMBERING
from prose.scanner.tokens import Token, words


def _table(rows: dict[str, int]) -> dict[str, int]:
    return {name: scale for names, scale in rows.items() for name in names.split()}


SPELT = _table(
    {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh lakhs lac lacs": 10**5, "million": 10**6}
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
ABBREVIATED = _table({"tsd tys тыс": 10**3, "mio млн": 10**6, "mrd mld md mds mia млрд": 10**9})
OTHERS = _table(
    {"الف ألفا الاف 千 천 ribu rb nghìn ngàn": 10**3, "万 萬 만": 10**4, "مليونا juta jt triệu": 10**6}
    | {"亿 億 억": 10**8, "مليارات miliar tỷ": 10**9, "triliun": 10**12}
)
# Other words too, unless a currency came first.
CLIPPED = _table({"thou": 10**3, "mill mi": 10**6, "bil bi": 10**9})
MONEY_LETTERS = {"L": 10**5, "T": 10**12}
METRES_NEXT = words("wide high tall long deep radius away walk pool sprint")


def read_scale(token: Token, *, is_money: bool) -> tuple[int, Token] | None:
    """What the scale at `token` is worth, and its last token."""
    key = token.key
    if not token.is_word or _opens_name(token):
        return None
    if key == "mil":
        is_in_reais = token.previous.previous.previous.text == "R"
        return (10**6 if (token.glued or is_english(token)) and not is_in_reais else 10**3), token
    if token.text in MONEY_LETTERS and is_money and token.glued:
        return MONEY_LETTERS[token.text], token
    if key in CLIPPED and is_money:
        return CLIPPED[key], token
    if key in ENGLISH:
        return (ENGLISH[key], token) if is_money or not _is_length_or_label(token) else None
    if key in ABBREVIATED and not token.text.startswith("MD") and (key != "mia" or token.next.key == "."):
        stop = token.next
        return ABBREVIATED[key], stop if stop.key == "." and stop.glued else token
    scale = OTHERS.get(key) or cldr.scales().get(key)
    return (scale, token) if scale and not (key == "bin" and (token.glued or is_english(token))) else None


def is_continental(token: Token) -> bool:
    """A scale word from a language that writes a decimal comma."""
    known = token.key in ABBREVIATED or token.key in cldr.scales()
    return known and token.key not in ENGLISH and token.key < "\u0600"  # where the Arabic script begins


def _opens_name(token: Token) -> bool:
    """As in B2B, M&S, K-pop and "grand prize"."""
    after = token.next
    if token.key == "grand":
        return is_content(after)
    is_joined = after.is_digits or after.key == "&" or (after.joins and not token.glued)
    return len(token.key) == 1 and after.glued and is_joined


def _is_length_or_label(token: Token) -> bool:
    """Without a currency, "10 m" is a length and "Phase 2B" a label."""
    is_whole = token.previous.text.isdigit()
    if token.text == "m":
        return token.next.key in METRES_NEXT or (is_whole and not token.glued)
    if token.key == "b":
        lead = token.previous.previous
        is_label = token.text == "b" or lead.key in NUMBERING or lead.key in LOOSE_NUMBERING
        return not token.glued or (is_whole and is_label)
    return token.text == "mm"
