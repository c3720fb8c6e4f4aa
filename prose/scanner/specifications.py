"""Numbers that say how to make something, or how sure the panel is."""

from prose.scanner.grammar import counted_noun, is_content, noun_phrase
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

UNITS = words(
    """px pixel pixels pt em rem dpi ppi fps hz khz kb mb gb tb kbps mbps bit mm cm inch inches gsm lufs db
    character characters char chars word words sheet sheets degree degrees column columns col ml cl oz
    zeichen caractères caracteres"""
)
# Only as an adjective: "a 3-bedroom flat", "a 12-page brochure".
ADJECTIVES = words(
    """bed bedroom star page slide frame panel pack piece digit figure letter line step stage phase part way
    tier point colour color click touch question field course door wheel speed storey hole email card"""
)
PROPERTIES = words(
    """weight weights opacity tracking leading kerning radius padding gutter gutters bleed aperture
    transparency tint saturation height width stroke spacing blur"""
)
TYPEFACE_WEIGHTS = words("thin light regular medium semibold bold extrabold black")
TYPE_WORDS = words("font fonts typeface type weight weights headline headlines body serif sans set")
PERCENT_OF_INK = words("opacity tint transparency black white grey gray overlay zoom width height scrim")
RESOLUTION_NEXT = words(
    "video footage resolution display screen screens tv tvs uhd hdr render export master camera quality"
)
RACE_NEXT = words("run race fun runners charity")
SCORES = words(
    "confidence score scores scored scoring severity likelihood conviction konfidenz confiance confianza"
)
MEASURED_SCORES = words(
    "nps promoter credit quality satisfaction csat review trustpilot consumer business brand health"
)
SCORE_LINKS = words(": = of is at was ( level a to from about")


def is_specification(number: Reading) -> bool:
    unit = number.last.following
    if number.kind == "percent":
        return number.last.key == "%" and (
            _is_ink(unit) or _property(number) in ("opacity", "tint", "transparency", "height", "width")
        )
    if number.kind == "multiple":
        return unit.key in ("zoom", "resolution", "retina")
    if number.last.key == "k" and number.kind == "count":
        return _is_resolution(number) or (unit.key in RACE_NEXT and number.value in (5000, 10000))
    if not number.is_bare:
        return False
    if unit.key in UNITS:
        return (
            not (unit.key in ("degrees", "words") and unit.next.key in ("c", "celsius"))
            and unit.next.key != "of"
        )
    if number.after.joins and unit.key in ADJECTIVES:
        return number.is_plain and not (unit.key == "point" and not _is_plan(unit.next))
    if unit.key in ("bedroom", "bed", "star", "bhk") or (
        unit.key == "point" and unit.next.key in ("type", "font", "scale")
    ):
        return number.is_plain and number.top <= 14
    if number.after.key in ("-", ",") and _opens_adjectives(number.after):
        return True
    if number.value == 360 and not counted_noun(number.last) and number.before.key in ("a", "full"):
        return True
    return (
        _property(number) in PROPERTIES
        and unit.key not in ("km", "miles", "kg")
        and not counted_noun(number.last)
    ) or _is_font_weight(number)


def _is_ink(word: Token) -> bool:
    is_colour = word.key in ("black", "white", "grey", "gray")
    return word.key in PERCENT_OF_INK and not (is_colour and (word.is_capitalised or counted_noun(word)))


def _is_plan(noun: Token) -> bool:
    """A five-point plan or scale, but not a five-point lift."""
    return noun.key in (
        "plan",
        "scale",
        "checklist",
        "type",
        "font",
        "text",
        "grid",
        "check",
        "likert",
        "inspection",
    )


def _opens_adjectives(link: Token) -> bool:
    """The first of "2- and 3-bedroom"."""
    return (
        link.glued
        and any(token.previous.joins and token.key in ADJECTIVES | UNITS for token in link.ahead(4))
        and link.key == "-"
    )


def _property(number: Reading) -> str:
    word = number.before
    return (word.previous if word.key in (":", "of", "at", "to") else word).key


def _is_resolution(number: Reading) -> bool:
    if number.first.text in ("2", "4", "8") and number.last.text == "K":
        words_after = [token.key for token in noun_phrase(number.last)]
        if not words_after:
            return number.before.key in ("in", "or", ",", "at") and not number.after.key in ("per", "a")
        return words_after[0] in RESOLUTION_NEXT
    return len(number.first.text) == 4 and number.last.text == "K" and number.first.text.isdigit()  # kelvin


def _is_font_weight(number: Reading) -> bool:
    if (
        number.value % 100
        or not 100 <= number.top <= 900
        or counted_noun(number.last)
        and not number.before.is_capitalised
    ):
        return False
    word = number.before.previous if number.before.key in ("(", "/", "and", ",") else number.before
    if word.key in TYPEFACE_WEIGHTS - {"medium", "black", "light"} or number.after.key in (
        "weight",
        "bold",
        "regular",
        "semibold",
    ):
        return True
    near = [*number.first.behind(8), *number.last.ahead(3)]
    return any(token.key in TYPE_WORDS - {"set", "type"} for token in near) and not (
        is_content(number.after) and counted_noun(number.last)
    )


def is_score(number: Reading) -> bool:
    """A confidence or a score, and the scale that any rating is out of."""
    before, after = number.before, number.after
    if number.kind == "money" or number.top > 100:
        return False
    is_out_of = before.key == "/" or (before.key == "of" and before.previous.key == "out")
    if is_out_of and number.is_plain and number.value in (5, 10, 100):
        return (
            before.previous if before.key == "/" else before.previous.previous
        ).is_digits or before.key == "of"
    if after.key == "confidence" or (after.key == "confident" and number.kind == "percent"):
        return True
    for token in number.first.behind(4):
        if token.key in SCORES:
            is_verb = (
                token.key in ("scored", "scores", "score") and counted_noun(number.last) and after.key != "/"
            )
            return (
                not is_verb
                and not token.comes_after(MEASURED_SCORES, within=2)
                and (number.kind != "percent" or token.key == "confidence" or number.last.key != "%")
            )
        if token.key not in SCORE_LINKS and not token.is_digits:
            break
    if before.key == "of" and before.previous.key == "scale":
        return True
    if number.high is not None and after.key == "scale":
        return True
    return (
        number.is_plain
        and after.key == "/"
        and after.next.text in ("10", "100")
        and not counted_noun(after.next)
        and not number.first.comes_after(MEASURED_SCORES | {"rated", "rating"}, within=4)
    )
