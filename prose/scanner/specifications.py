"""Numbers that say how to make something: sizes, weights, formats and inks."""

from prose.scanner.grammar import counted_noun
from prose.scanner.lexicon import lexicon
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

UNITS = lexicon("specifications", "units")
# Only as an adjective: "a 12-page brochure" has a format, while "12 pages" were counted.
FORMATS = words("page slide frame panel pack piece question field hole point")
# The same, while the number is small: "a 3-bed flat", but "a 200-bed hospital".
SMALL_FORMATS = lexicon("specifications", "small formats")
LARGEST_SMALL_FORMAT = 14
MADE_OF_POINTS = words("plan scale checklist type font text grid check likert inspection")
PROPERTIES = lexicon("specifications", "properties")
INKS = words("opacity tint transparency overlay width height scrim")
SURFACES = words("frame canvas layout image composition artboard width height")
GREYS = words("black white grey gray")
TYPE_WEIGHTS = words("thin regular semibold bold extrabold weight")
TYPE_WORDS = words("font fonts typeface weight weights headline headlines body serif sans")
OF_A_PICTURE = lexicon("specifications", "of a picture")
PRINTED = words("leaflet brochure booklet insert flyer mailer catalogue folder dl")
RACES = words("run race fun charity")


def is_specification(number: Reading) -> bool:
    if number.kind == "percent":
        if number.last.key == "pp":  # printed pages
            near = (*number.first.behind(3), *number.last.ahead(2))
            return any(token.key in PRINTED or (token.text == "A" and token.next.glued) for token in near)
        return _is_ink(number.after) or _is_layout(number.after) or _property(number) in INKS
    if number.kind == "multiple":
        is_contrast = number.last.text == "1" and number.first.comes_after(words("contrast aspect"), within=8)
        return is_contrast or number.before.key == "@" or number.after.key in ("zoom", "retina", "contrast")
    if number.kind == "count" and number.last.key == "k":
        return _is_named_in_k(number)
    if not number.is_bare:
        return False
    return any(rule(number) for rule in (_has_unit, _is_format, _is_setting, _is_type_size, _is_font_weight))


def _is_ink(word: Token) -> bool:
    return word.key in INKS or (word.text in GREYS and not counted_noun(word))


def _is_layout(word: Token) -> bool:
    return word.phrase("of", "the") is not None and word.next.next.key in SURFACES


def _property(number: Reading) -> str:
    word = number.before
    return (word.previous if word.key in (":", "of", "at", "to") else word).key


def _is_named_in_k(number: Reading) -> bool:
    """4K video, a 10K race, and light of 5600K."""
    digits, after = number.first.text, number.last.following
    if after.key in RACES:
        return digits in ("5", "10")
    if number.last.text != "K":
        return False
    if digits in ("2", "4", "8"):
        return after.key in OF_A_PICTURE or (number.before.key in ("in", ",") and not number.noun)
    return len(digits) == 4 and digits.isdigit()


def _has_unit(number: Reading) -> bool:
    unit = number.last.following
    is_volume = unit.next.key == "of" or (unit.key == "words" and "," in number.first.text)
    return unit.key in UNITS and not is_volume


def _is_format(number: Reading) -> bool:
    if not number.is_plain:
        return False
    unit = number.last.following
    if number.after.key == "-" and number.after.glued and not number.after.joins:
        # The first of "2- and 3-bedroom" borrows the unit of the last.
        unit = next((word for word in number.after.ahead(4) if word.previous.joins), unit)
    if unit.key == "point":
        return unit.next.key in MADE_OF_POINTS
    if unit.previous.joins and unit.key in FORMATS | UNITS:
        return True
    is_adjective = unit.previous.joins or unit.key in ("bed", "bedroom", "star", "bhk")
    return is_adjective and unit.key in SMALL_FORMATS and number.top <= LARGEST_SMALL_FORMAT


def _is_setting(number: Reading) -> bool:
    if number.after.key in ("m", "ft", "metres") and number.after.next.key in ("wide", "high", "tall"):
        return number.before.key == "by" or number.after.next.next.key == "by"
    if number.noun or number.after.key in ("km", "kg", "mile", "m"):
        return False
    if number.after.phrase("line", "height") or number.after.phrase("line", "spacing"):
        return True
    return _property(number) in PROPERTIES or (number.value == 360 and number.before.key in ("a", "full"))


def _is_type_size(number: Reading) -> bool:
    """Size and leading, as in "Bold 48/56"."""
    size = number.before.previous if number.before.key == "/" else number.first
    is_pair = size.is_digits and size.next.key == "/" and size.next.next.is_digits
    return is_pair and size.comes_after(TYPE_WEIGHTS | TYPE_WORDS, within=4)


def _is_font_weight(number: Reading) -> bool:
    if not 100 <= number.value <= number.top <= 900 or number.value % 100:
        return False
    word = number.before.previous if number.before.key in ("(", "/") else number.before
    if word.key in TYPE_WEIGHTS or number.last.following.key in TYPE_WEIGHTS - {"regular"}:
        return not number.noun or word.is_capitalised
    near = (*number.first.behind(8), *number.last.ahead(3))
    return not number.noun and any(token.key in TYPE_WORDS for token in near)
