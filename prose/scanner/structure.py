"""Small counts of a document's own parts, which a reader can check on the page: "three reasons"."""

from prose.scanner.grammar import COUNTED_SINGULARS, DETERMINERS, HEDGES, counted_noun, is_content
from prose.scanner.lexicon import lexicon
from prose.scanner.number_words import SMALL
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token

# Parts of an argument, whether they are counted in words or digits.
ARGUMENT = lexicon("structure", "argument")
MOST_IN_ARGUMENT = 10
# Parts of a plan, which may be things to buy or make as well: structure only as a few, in words.
PLAN = lexicon("structure", "plan")
MOST_IN_PLAN = 5
POINTING = lexicon("structure", "pointing")
MOVEMENT = HEDGES | lexicon("structure", "movement")


def is_structural(number: Reading) -> bool:
    if not number.is_plain or number.top > MOST_IN_ARGUMENT:
        return False
    if number.noun and _is_part(number.noun, number):
        return True
    if not number.is_spelt:
        return False
    if number.top == 1 or number.before.key == "no":
        return True
    if number.after.joins and number.high is None:
        return number.value == 0 or number.after.next.key not in COUNTED_SINGULARS
    if number.top == 0:
        is_named = number.before.key in ("net", "ground", "inbox") or number.before.joins
        return is_named or number.after.key in ("in", "tolerance", "waste", "sum")
    return number.noun is None and _stands_for_parts(number)


def _is_part(noun: Token, number: Reading) -> bool:
    if noun.key == "points":  # those that somebody makes, not those that something moved by
        is_movement = number.before.key in MOVEMENT or noun.next.key in MOVEMENT
        return number.is_spelt and number.top <= MOST_IN_PLAN and not is_movement
    if number.top == 0 or noun.next.key == "per":
        return False
    return noun.key in ARGUMENT or (noun.key in PLAN and number.is_spelt and number.top <= MOST_IN_PLAN)


def _stands_for_parts(number: Reading) -> bool:
    """A number word with no noun of its own: "the two", "two of the three options"."""
    if number.after.key != "of":
        is_split = number.before.key == "in" and not is_content(number.after)
        return number.top <= MOST_IN_PLAN and (is_split or number.before.key in POINTING)
    lead = number.after
    while lead.next.key in DETERMINERS | SMALL.keys() and lead.start < number.after.start + 20:
        lead = lead.next
    whole = counted_noun(lead)
    return _is_part(whole, number) if whole else not (lead.next.is_digits or lead.key in SMALL)
