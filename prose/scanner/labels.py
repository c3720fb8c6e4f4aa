"""Numbers that name something: Phase 2, GA4, iOS 18, the 3 of a list."""

from prose.scanner.amounts import read_amount
from prose.scanner.grammar import (
    DETERMINERS,
    FUNCTION_WORDS,
    HEDGES,
    METRICS,
    counted_noun,
    is_content,
    is_plural,
    noun_phrase,
)
from prose.scanner.label_words import (
    ABBREVIATIONS,
    MAYBE_NUMBERING,
    NUMBERING,
    SHORT_MONTHS,
    is_month,
    is_period,
)
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

EACH = words("a an per each every last next this that first same one pro par por jeden chaque cada كل")
SERIES_LINKS = words("- – — to through and or & , / of vs und bis et à y a al e en i و إلى")
LONGEST_SERIES = 12
LAST_DAY = 366  # no schedule numbers its periods higher
KNOWN_NAMES = words(
    """iso formula ios android windows iphone galaxy pixel playstation xbox fortune ftse nasdaq nifty inc
    pantone pms ral microsoft office dynamics web industry covid gpt soc wcag analytics radio expo vision
    catch series gen generation euro cop ligue"""
)
IDENTIFIERS = words("postcode zip code id sku ref reference invoice po box ext extension tel phone fax plz")
STREETS = words("street st road rd avenue ave lane boulevard blvd drive way square place terrace quay rue")
MEASURES = words("km kg mg t kw kwh mw mwh gwh l m sq sqm sqft mi mph kph kcal lb lbs ha ft pcs")


def end_of_label(number: Reading, language: str) -> Token | None:
    """The last token of "week 3" or "weeks 2, 4 and 6", if `number` is the first of such a label."""
    word = _label_word(number)
    if word is None:
        return None
    for _ in range(LONGEST_SERIES):
        link = number.after
        start = link.next.next if link.key == "," and link.next.key == "and" else link.next
        other = read_amount(start, language) if link.key in SERIES_LINKS else None
        if other is None or not _continues(word, number, other):
            break
        number = other
    return number.last


def _label_word(number: Reading) -> Token | None:
    word = number.before
    if word.key in (".", "°") and word.glued and word.previous.key in ABBREVIATIONS:
        return word.previous if number.first.is_digits and not _counts(number) or number.value == 1 else None
    if word.joins or (word.key == "." and word.previous.key in SHORT_MONTHS):
        word = word.previous
    if word.key == "#":
        return word if number.first.glued else None
    if number.value < 0 or "," in number.first.text or number.value >= 1000:
        return None
    if is_month(word):
        is_day = number.is_plain and number.value <= 31
        return word if is_day and not (word.previous.key == "in" and _counts(number)) else None
    if is_period(word):
        is_rate = word.previous.key in EACH or word.previous.key == "/"
        if is_rate and (_counts(number) or word.previous.key != "a"):
            return None
        return word if number.is_plain and number.value <= LAST_DAY and not word.previous.is_digits else None
    if word.key in NUMBERING:
        is_noun = word.previous.key in DETERMINERS or is_plural(word)
        return (
            None
            if _counts(number)
            and (number.value > 20 or (is_noun and not word.is_capitalised and number.value > 4))
            else word
        )
    if word.key in MAYBE_NUMBERING and number.value < 100 and _is_named_by(word, number):
        return word
    return None


def _counts(number: Reading) -> bool:
    return counted_noun(number.last) is not None


def _is_named_by(word: Token, number: Reading) -> bool:
    if word.is_capitalised and not word.opens_sentence:
        return number.value <= 20 or not _counts(number)
    if _counts(number):
        # "Segment 2 buyers", but "Test 12 creatives".
        return word.is_capitalised and number.first.is_digits and number.value <= 4
    return (
        number.value <= 20
        and number.after.key not in ("of", "per", "more")
        and word.previous.key not in DETERMINERS - {"that"}
    )


def _continues(word: Token, number: Reading, other: Reading) -> bool:
    link = number.after
    if not other.is_bare or other.step != number.step or other.value > LAST_DAY:
        return False
    if link.joins:
        return True
    if other.value <= number.value and link.key != "of":
        return False
    if link.key == ",":
        return other.after.key in (",", "and", "or", "&", "und", "et", "y")
    is_near = other.value <= number.value + 12 or (
        is_period(word) and other.value % 30 == 0 and number.value > 6
    )
    if _counts(other):
        return is_near and is_plural(word) and link.is_word
    return is_near or is_plural(word) or is_month(word) or (is_period(word) and link.is_word)


def is_code(number: Reading) -> bool:
    """Digits that are joined to letters, as in GA4, COVID-19, 3D and 28th."""
    first, before, after = number.first, number.before, number.after
    if not first.is_digits:
        return first.glued and before.is_digits
    if number.kind in ("percent", "money") or "," in first.text:
        return False
    if first.glued and (before.key in ("_", "@") or _is_spaced_script(before)):
        return before.key != "_" or before.glued
    if not number.is_bare:
        return False
    if before.joins and before.previous.is_word and before.previous.text[1:2].isupper():
        return True
    if before.key in ("-", "–", "/", ".") and first.glued and before.glued and _ends_code(before.previous):
        return number.value < 100
    if first.text[0] == "0" and first.text.isdigit() and len(first.text) > 1:
        return True
    if after.key in ("_", "°") and after.glued:
        return (
            after.key == "_"
            and after.next.glued
            and after.next.shape != "sign"
            or after.next.key not in ("c", "f")
            and after.key == "°"
        )
    # A long ending is a noun that lost its space, as in "500leads".
    return (
        after.glued
        and _is_spaced_script(after)
        and len(after.key) <= 4
        and after.key not in MEASURES
        and after.text != "g"
    )


def _is_spaced_script(token: Token) -> bool:
    """A word in an alphabet that would set a number apart; Arabic prefixes and Chinese do not."""
    return token.is_word and token.key != token.key.upper()


def _ends_code(token: Token) -> bool:
    return token.is_digits and token.glued and _is_spaced_script(token.previous)


def is_list_number(number: Reading) -> bool:
    first, before, after = number.first, number.before, number.after
    if not (number.is_bare and first is number.last and first.is_digits and number.value < 100):
        return False
    if before.key == "[" and after.key == "]":
        return number.is_plain
    opens_line = (
        before.is_break or (before.key in ("#", ">", "-", "•") and not before.glued) or before.key == "#"
    )
    if not number.is_plain:
        is_title = after.is_capitalised and not after.text.isupper() and after.key not in METRICS
        return (
            opens_line
            and "." in first.text
            and number.value >= 1
            and is_title
            and (before.key == "#" or not is_plural(after) or after.next.is_break or after.next.key == "and")
        )
    if after.next.is_break:
        return False
    if after.key == ")":
        lead = before.previous if before.key == "(" else before
        return (
            number.value <= 20
            and (lead.is_break or lead.key in (":", ";", ",", ".", "and", "or", "then"))
            and after.next.is_word
            or (opens_line and before.key != "(")
        )
    if after.key == "." and not after.next.glued:
        return opens_line or (before.key in (".", ";") and number.value <= 20)
    return (
        opens_line
        and after.key in (":", "-", "–", "—")
        and after.next.is_word
        and not after.joins
        and number.value <= 12
    )


def is_name(number: Reading) -> bool:
    """A number in a proper name or an address: Formula 1, 7-Eleven, 120 Harbour Road."""
    first, word, after = number.first, number.before, number.after
    if not number.is_bare or number.high is not None or "," in first.text or number.value < 0:
        return False
    if word.key == "top" or (word.joins and word.previous.key == "top"):
        return number.value <= 10 or not _counts(number)
    if number.is_spelt:
        return (
            first.is_capitalised and not first.opens_sentence and word.is_capitalised and not _counts(number)
        )
    if after.joins and after.next.is_capitalised and after.next.key in ("eleven", "up"):
        return True
    if _is_identifier(number) or _is_address(number):
        return True
    word = word.previous if word.joins else word
    if not word.is_word or word.text.islower() or word.key == word.key.upper():
        return False
    if word.key in KNOWN_NAMES:
        return True
    if (
        word.key in METRICS
        or word.key in FUNCTION_WORDS
        or word.key in HEDGES
        or is_plural(word)
        or word.opens_sentence
    ):
        return False
    return not (
        _counts(number)
        or after.key in ("per", "of", "/")
        or after.is_capitalised
        or _is_tally(number)
        or _is_round(number)
    )


def _is_round(number: Reading) -> bool:
    return number.value >= 100 and number.value % 50 == 0


def _is_tally(number: Reading) -> bool:
    """One of several places with a number each: "Dubai 40, Sharjah 25"."""
    after, earlier = number.after, number.before.previous
    if after.key in (",", "and") and after.next.is_capitalised and after.next.next.is_digits:
        return True
    return (
        earlier.key in (",", "and")
        and earlier.previous.is_digits
        and earlier.previous.previous.is_capitalised
    )


def _is_identifier(number: Reading) -> bool:
    word = number.before.previous if number.before.key in (":", ".") else number.before
    return number.is_plain and word.key in IDENTIFIERS and not _counts(number)


def _is_address(number: Reading) -> bool:
    if not number.is_plain:
        return False
    if (
        number.before.key.endswith(("straße", "strasse", "weg", "platz", "straat", "gatan"))
        or number.after.key == "rue"
    ):
        return True
    name = list(noun_phrase(number.last))[:4]
    for index, word in enumerate(name):
        if not word.is_capitalised:
            return False
        if index and word.key in STREETS:
            return not (is_content(word.next) and is_plural(word.next) and number.before.key != "at")
    return False
