"""Digits that are part of a code (GA4, COVID-19, 3D, 28th) or that number a list."""

from prose.scanner.grammar import FUNCTION_WORDS, MEASURES, METRICS, counted_noun, is_content, is_plural
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

LONGEST_ENDING = 4  # anything longer is a noun that lost its space, as in "500leads"
COUNTED = words("ish ppl pax nos subs grp grps trp trps tvr tvrs fte ftes skus mqls sqls imps ads fans")
BULLETS = words("# > - •")
BEFORE_AN_ITEM = words(": ; , . and or then")
LAST_ITEM = 20
LONGEST_CHAIN = 6


def is_code(number: Reading) -> bool:
    first, before = number.first, number.before
    if not first.is_digits or "," in first.text:
        return False
    if first.glued and _is_alphabetic(before) and before.key not in METRICS - {"kpi"}:
        is_hidden_sum = number.kind in ("percent", "money") and first.next.glued
        is_circa = before.text == "c" and number.value >= 10 and (number.noun or not number.is_bare)
        return not (is_hidden_sum or is_circa)
    if number.kind in ("percent", "money"):
        return False
    if first.glued and before.key in ("_", "@") and before.glued:
        return True
    if number.last.text == "B" and before.joins and before.previous.text.isupper():  # H-1B
        return len(before.previous.text) == 1
    return number.is_bare and (_ends_code(number) or _opens_code(number))


def _is_alphabetic(token: Token) -> bool:
    """A word in a script that would set a number apart; Arabic prefixes and Chinese do not."""
    return token.is_word and token.key != token.key.upper()


def _ends_code(number: Reading) -> bool:
    """COVID-19, omega-3, H.264, T+7, f/2.8, and the 3 of Q1-3."""
    mark, stem = number.before, number.before.previous
    if not (mark.glued and number.first.glued and mark.key in ("-", "–", "/", ".", "+")):
        return False
    if stem.is_word and len(stem.text) == 1:
        return stem.is_capitalised or stem.key == "f"
    if stem.is_word:
        is_proper = stem.text.isupper() or (stem.is_capitalised and not stem.opens_sentence)
        is_name = is_proper or (number.is_plain and number.value < 10)
        is_quantified = (
            stem.key in METRICS or stem.key in FUNCTION_WORDS or stem.key in ("sub", "plus", "near")
        )
        return mark.key == "-" and is_name and not is_quantified
    return stem.is_digits and stem.glued and _is_alphabetic(stem.previous) and number.value < 100


def _opens_code(number: Reading) -> bool:
    digits, ending = number.first.text, number.after
    if digits.isdigit() and len(digits) > 1 and digits.startswith("0"):
        return True
    if not ending.glued:
        return False
    if ending.joins and ending.next.text.isupper():  # 3-D, 5-HTP
        return len(ending.next.text) == 1 or (number.value < 10 and ending.next.key not in METRICS | {"sku"})
    if ending.key == "°":
        return ending.next.key not in ("c", "f")
    if ending.key == "_":
        return ending.next.glued and ending.next.shape != "sign"
    if ending.key == '"':  # seconds or inches, unless it closes a quotation
        quotes = (token for token in number.first.behind(20) if token.key == '"')
        is_closing = is_content(number.before) and not ending.next.is_word
        return not is_closing and all(quote.previous.is_digits and quote.glued for quote in quotes)
    if ending.key == "′" or ending.phrase("'", "s"):
        return True
    return _is_alphabetic(ending) and _is_suffix(ending)


def _is_suffix(ending: Token) -> bool:
    """The rest of 28th, 23andMe or 1KOMMA5, but no unit or noun that lost its space."""
    if ending.key in MEASURES or ending.key in COUNTED or ending.text == "g":
        return False
    is_styled = not (ending.text.islower() or ending.text.istitle() or is_plural(ending))
    return len(ending.key) <= LONGEST_ENDING or is_styled or (ending.next.glued and ending.next.is_digits)


def end_of_chain(number: Reading) -> Token | None:
    """The last token of joined numbers that make no range: a 30-60-90 plan, open 10-4, a 3-1 win."""
    parts = [number.first]
    while len(parts) < LONGEST_CHAIN and parts[-1].next.joins and parts[-1].next.next.text.isdigit():
        parts.append(parts[-1].next.next)
    last = parts[-1]
    if not (number.is_plain and number.first.is_digits) or (last.next.glued and last.next.key in "%kmx"):
        return None
    if len(parts) != 2:
        return last if len(parts) > 2 else None
    is_level_or_falling = int(last.text) <= number.value <= 12 and not counted_noun(last)
    is_padded = last.text.startswith("0") and len(last.text) > 1
    return last if is_level_or_falling or is_padded else None


def is_list_number(number: Reading) -> bool:
    before, after = number.before, number.after
    if not (number.is_bare and number.first is number.last and number.first.is_digits and number.value < 100):
        return False
    if not number.is_plain:
        return _opens_line(number.first) and _numbers_heading(number)
    if (before.key, after.key) == ("[", "]"):
        return True
    if (before.key, after.key) == ("|", "|"):  # a row's number, in the first cell of a Markdown table
        return before.previous.text in ("", "\n") and after.next.is_word and number.value <= LAST_ITEM
    if after.next.is_break:
        return False
    if after.key == ")":
        lead = before.previous if before.key == "(" else before
        return number.value <= LAST_ITEM and (lead.is_break or lead.key in BEFORE_AN_ITEM | BULLETS)
    if after.key == "." and not after.next.glued:
        return _opens_line(number.first) or (before.key in (".", ";") and number.value <= LAST_ITEM)
    is_set_off = after.key in (":", "-", "–", "—") and not after.joins and after.next.is_capitalised
    return is_set_off and _opens_line(number.first) and number.value <= LAST_ITEM


def _opens_line(token: Token) -> bool:
    lead = token.previous
    return lead.is_break or lead.key == "#" or (lead.key in BULLETS and lead.previous.is_break)


def _numbers_heading(number: Reading) -> bool:
    """As in "2.1 Audience", but not "2.1 ROAS" or "2.1 Visits per member"."""
    title = number.after
    if "." not in number.first.text or number.value < 1 or not title.text.istitle():
        return False
    return number.before.key == "#" or not (is_plural(title) and title.next.key in ("per", "a", "each"))
