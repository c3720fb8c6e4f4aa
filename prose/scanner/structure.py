"""Small counts of a document's own parts, which a reader can check on the page: "three reasons"."""

from prose.scanner.grammar import COUNTED_SINGULARS, DETERMINERS, HEDGES, counted_noun, is_content
from prose.scanner.number_words import SMALL
from prose.scanner.reading import Reading
from prose.scanner.tokens import Token, words

# Parts of an argument, whether they are counted in words or digits.
ARGUMENT = words(
    """things reasons ways points parts steps stages phases rounds options choices alternatives routes paths
    directions territories ideas themes pillars principles priorities recommendations proposals suggestions
    questions answers problems concerns objections risks flags caveats conditions assumptions hypotheses
    scenarios segments personas tiers layers propositions goals objectives aims kpis criteria factors levers
    barriers challenges threats strengths weaknesses insights findings lessons takeaways truths facts
    decisions bets rules strategies sections chapters bullets sentences paragraphs arguments mistakes
    mitigations implications considerations observations conclusions amendments revisions disagreements
    hurdles obstacles lenses habits behaviours mindsets archetypes traits values
    meanings readings explanations interpretations
    advantages drawbacks downsides consequences effects causes shifts trends forces beliefs myths
    slides
    unknowns flaws tensions phasen säulen schritte zielgruppen segmente étapes piliers axes fases pilares
    segmentos pasos fasi"""
)
MOST_IN_ARGUMENT = 10
# Parts of a plan, which may be things to buy or make as well: structure only as a few, in words.
PLAN = words(
    """waves bursts flights concepts issues cases audiences groups levels channels platforms messages claims
    metrics measures opportunities actions moves changes fixes checks gates tests experiments approaches
    tactics plans models tables columns rows lines headlines examples categories types kinds sides ends
    fronts areas dimensions elements components roles tasks workstreams streams tracks deliverables
    documents versions variants variations drafts formats sizes colours colors typefaces fonts weights
    frames scenes panellists positions views camps numbers figures budgets signals moments milestones
    checkpoints gaps exceptions constraints requirements benefits outcomes halves angles hooks tones sources
    entries inputs cells arms dependencies triggers needs motivations thresholds estimates forecasts targets
    buckets legs acts beats pages promises jobs drivers seats purposes words"""
)
MOST_IN_PLAN = 5
POINTING = words("the these those both other all first last latter former remaining which or")
MOVEMENT = HEDGES | words(
    "by is was of up down rose fell gained lost add adds added higher lower above below ahead behind"
)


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
