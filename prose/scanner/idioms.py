"""Number words in turns of phrase: "double down", "the second half", "a third option"."""

from prose.scanner.durations import is_time_unit
from prose.scanner.grammar import HEDGES, is_content, is_plural
from prose.scanner.lexicon import lexicon
from prose.scanner.number_words import HALVINGS, PARTS
from prose.scanner.reading import Reading
from prose.scanner.scales import SPELT
from prose.scanner.tokens import OPAQUE, words

NOT_DOUBLED = lexicon("idioms", "not doubled")
MEETING_VERBS = words("think meet meets review reviews reviewed report reports check checked same")
# "Twice" is a figure where it compares or gives a rate; "challenged twice" does neither.
COMPARED = lexicon("idioms", "compared")
RATES = words("a an per each every daily weekly monthly yearly")
BEFORE_A_HALF = lexicon("idioms", "before a half")
NOT_HALVED = lexicon("idioms", "not halved")
SHARE_LEADS = (HEDGES - {"another", "further", "just"}) | words("by up down")
SHARE_NEXT = lexicon("idioms", "share next")
BEFORE_A_PERIOD = words("for within in after next last past first once twice times")
MOVED = words("rose fell grew dropped jumped climbed shrank up down")
VAGUE = words("per by the few several many -")


def is_idiom(number: Reading) -> bool:
    if not number.last.is_word or number.high is not None:
        return False
    word = number.last.key
    if number.kind == "multiple":
        return _is_idle_multiple(number)
    if word in HALVINGS:
        return number.kind == "percent" and _is_idle_half(number)
    if word.removesuffix("s") in PARTS and number.kind == "percent" and number.first.following is number.last:
        return _is_period(number) if word.startswith("quarter") else _is_ordinal(number)
    is_vague = number.before.key in VAGUE and number.before.previous.text != OPAQUE  # cost per thousand
    return number.first is number.last and word in SPELT and is_vague


def _is_idle_multiple(number: Reading) -> bool:
    word, after = number.last, number.after
    if word is not number.first:
        return False
    if word.key == "twice":
        if number.last.following.key in RATES or number.before.key in HEDGES:
            return word.comes_after(MEETING_VERBS, within=4) and after.key not in COMPARED
        is_compared = after.key in COMPARED or after.key.endswith("'s") or not (after.is_word or after.glued)
        return after.is_break or not (is_compared or number.before.key in ("is", "are", "was", "at"))
    if word.key.endswith("fold"):
        return number.before.key in ("is", "are") and number.value <= 4  # the reasons are twofold
    if word.key.endswith("ed") and after.key not in ("down", "up") and not after.joins:
        return after.key == "as" and after.next.key in ("a", "an") and after.next.next.key != "result"
    return after.joins or after.key in NOT_DOUBLED or number.before.key in ("mixed", "padel", "tennis")


def _is_idle_half(number: Reading) -> bool:
    before, after = number.before, number.last.following
    if number.last.key != "half":
        return number.last.key == "halves" and before.key in ("two", "both", "the", "into", "in")
    if (before.previous if before.joins else before).key in BEFORE_A_HALF:
        return True
    if after.key in ("price", "off", "priced"):
        return False
    noun = after.following if after.key in ("a", "an") or after.phrase("the", "battle") else after
    ends_duration = before.key == "and" and is_time_unit(before.previous)
    return number.after.joins or ends_duration or noun.key in NOT_HALVED or is_time_unit(noun)


def _is_period(number: Reading) -> bool:
    """As in "£5,000 a quarter" and "for three quarters", but not "a quarter of buyers"."""
    before, after = number.before, number.after
    if number.first.key == "two" or after.joins or after.key in ("ago", "running", "later", "earlier"):
        return True
    if after.key == "of" or number.first.next.joins:
        return False
    if before.key in BEFORE_A_PERIOD or before.is_digits or is_plural(before):
        return True
    return not (before.key in SHARE_LEADS or after.key in SHARE_NEXT or number.first.opens_sentence)


def _is_ordinal(number: Reading) -> bool:
    after = number.after
    if after.joins:
        return True
    if number.first.key not in ("a", "an") or after.key == "of" or after.key in SHARE_NEXT:
        return False
    if number.before.key in MOVED and after.key in ("last", "year", "overall"):
        return False
    if is_content(after):
        return not (after.key.endswith("ed") or number.before.key in SHARE_LEADS - {"by", "up", "down"})
    return number.before.key in ("add", "adds", "adding", "open", "opens", "for")  # "and add a third."
