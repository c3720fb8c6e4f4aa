"""Number words that count nothing in the world: "three reasons", "double down", "the second half"."""

from prose.scanner.dates import is_time_unit
from prose.scanner.grammar import (
    DETERMINERS,
    FUNCTION_WORDS,
    HEDGES,
    counted_noun,
    is_content,
    is_plural,
    noun_phrase,
)
from prose.scanner.number_words import HALVINGS, PARTS, SMALL
from prose.scanner.reading import Reading
from prose.scanner.scales import SPELT
from prose.scanner.tokens import Token, words

# The parts of an argument or a plan, which a reader can count on the page.
STRUCTURE = words(
    """things reasons ways points parts steps stages phases rounds waves bursts flights options choices
    alternatives routes paths directions territories concepts ideas themes pillars principles priorities
    recommendations proposals suggestions questions answers issues problems concerns objections risks flags
    caveats conditions assumptions hypotheses scenarios cases segments audiences personas groups tiers
    levels layers channels platforms messages propositions claims goals objectives aims kpis metrics
    measures criteria factors levers barriers challenges opportunities threats strengths weaknesses
    insights findings lessons takeaways truths facts decisions actions moves bets changes fixes rules checks
    gates tests experiments approaches strategies tactics plans models sections chapters tables columns
    rows bullets sentences paragraphs lines headlines examples categories types kinds sides ends fronts
    areas dimensions elements components roles tasks workstreams streams tracks deliverables documents
    versions variants variations drafts formats sizes colours colors typefaces fonts weights frames scenes
    panellists positions views arguments camps numbers figures budgets signals moments milestones
    checkpoints mistakes gaps exceptions constraints requirements benefits outcomes halves angles hooks
    tones sources entries inputs cells arms dependencies triggers needs motivations tensions flaws
    unknowns thresholds estimates forecasts targets buckets legs acts beats pages slides words promises
    phasen säulen schritte zielgruppen segmente étapes piliers axes fases pilares segmentos pasos fasi"""
)
MOST_STRUCTURAL = 10
# "A four-person team" counts people; "a two-way street" counts nothing.
COUNTED_ADJECTIVES = words(
    "person man woman strong store shop branch site city country market unit seat room car van court point"
)
POINTING = words("the these those both other all first last latter former remaining which")

NOT_DOUBLED = words(
    """down up as check checks checked checking count counts counted counting opt page digit digits duty tap
    click bed room rooms glazing glazed espresso shot act standard standards take edged sided booked booking
    bottom spread decker whammy threat jeopardy line lines bill header barrelled win play diamond"""
)
BEFORE_A_HALF = words(
    "first second 1st 2nd latter back front top bottom upper lower left right better this last next"
)
NOT_HALVED = words(
    """term time page hearted baked way marathon board life moon day hour year yearly month week minute second
    century decade battle story truth truths measure measures empty full finished built joking past screen
    width height bleed volley light open asleep"""
)
SHARE_LEADS = HEDGES | words("by to up down cut than")
SHARE_NEXT = words(
    """of more less fewer higher lower cheaper faster slower bigger smaller larger off below above the its
    their our as are were have had say said do did will would never already still come go use buy"""
)
MEETING_VERBS = words(
    "think meet meets review reviews reviewed report reports check checked refresh refreshed"
)


def is_structural(number: Reading) -> bool:
    """A small count of the document's own parts, or a number word that stands for a noun."""
    if not number.is_plain or number.top > MOST_STRUCTURAL:
        return False
    noun = counted_noun(number.last)
    if noun and noun.key in STRUCTURE and number.value > 0:
        return not (noun.key == "points" and _is_movement(number, noun))
    if not number.is_spelt:
        return False
    if number.after.joins and number.high is None:
        return number.value <= 1 or number.after.next.key not in COUNTED_ADJECTIVES
    if number.top == 1:
        return True
    if number.value == 0:
        return number.before.key in ("net", "ground", "patient", "inbox", "-") or number.after.key in (
            "in",
            "tolerance",
            "waste",
            "sum",
        )
    if noun:
        return False
    if number.after.key == "of":
        group = number.after.next
        while group.key in DETERMINERS and not group.next.key in DETERMINERS:
            group = group.next
        parts = counted_noun(group if not is_content(group) or group.key in SMALL else group.previous)
        return (
            group.key in ("them", "us", "which")
            or (parts is not None and parts.key in STRUCTURE)
            or (parts is None and not group.is_digits)
        )
    return (
        number.before.key in POINTING
        or (number.before.key == "in" and not is_content(number.after))
        or number.before.key == "or"
    )


def _is_movement(number: Reading, points: Token) -> bool:
    """Points that something rose by, as opposed to points that somebody makes."""
    if not number.is_spelt or number.before.key in SHARE_LEADS | {
        "rose",
        "fell",
        "gained",
        "lost",
        "add",
        "adds",
    }:
        return True
    return points.next.key in ("higher", "lower", "above", "below", "ahead", "behind")


def is_idiom(number: Reading) -> bool:
    if number.kind == "multiple":
        return _is_idle_multiple(number)
    if number.kind == "percent" and number.is_spelt and number.high is None:
        if number.last.key in HALVINGS:
            return _is_idle_half(number)
        if number.last.key.removesuffix("s") in PARTS:
            return _is_ordinal_or_period(number)
    if number.first is number.last and number.first.key in SPELT:
        return number.before.key in ("per", "by", "the", "few", "several", "many", "-")  # cost per thousand
    return False


def _is_idle_multiple(number: Reading) -> bool:
    word, after = number.last, number.last.following
    if word.key == "twice":
        return (
            number.after.joins
            or after.key in ("shy", "over")
            or (after.key != "as" and word.comes_after(MEETING_VERBS, within=4) and after.key != "the")
        )
    if word.key == "times":
        return number.value == 1
    if word.key.endswith("fold") and word is number.first:
        return number.before.key in ("is", "are") and number.value <= 4  # the reasons are twofold
    if word is not number.first:
        return False
    if word.key == "doubles" and number.before.key in ("mixed", "padel", "tennis", "play"):
        return True
    return number.after.joins or after.key in NOT_DOUBLED


def _is_idle_half(number: Reading) -> bool:
    before, after = number.before, number.last.following
    if number.last.key == "halves":
        return before.key in ("two", "both", "the", "into", "in")
    if number.last.key != "half":
        return False
    if (before.previous if before.joins else before).key in BEFORE_A_HALF:
        return True
    if after.key in ("price", "off", "priced"):
        return False
    if before.key == "and" and is_time_unit(before.previous):
        return True
    noun = (
        after.following
        if after.key in ("a", "an") or (after.key == "the" and after.next.key in ("battle", "story"))
        else after
    )
    return number.after.joins or noun.key in NOT_HALVED


def _is_ordinal_or_period(number: Reading) -> bool:
    """ "A third option" and "£5,000 a quarter", as opposed to "a third of buyers"."""
    before, after = number.before, number.after
    if after.joins:
        return True
    if after.key == "of":
        return False
    is_quarter = number.last.key.startswith("quarter")
    if is_quarter and (
        before.key
        in ("for", "within", "in", "after", "next", "last", "past", "first", "once", "twice", "times")
        or before.is_digits
        or is_plural(before)
    ):
        return True
    if number.first.key not in ("a", "an"):
        return is_quarter and (
            after.key in ("ago", "running", "later") or (before.key == "over" and not is_content(after))
        )
    if after.key in SHARE_NEXT or (after.key.endswith("ed") and not list(noun_phrase(after))):
        return False
    if number.first.opens_sentence and is_quarter:
        return after.key in ("is", "later", "ago")
    is_closed = not after.is_word or after.key in FUNCTION_WORDS
    return not (
        before.key in SHARE_LEADS and (is_closed or before.key in HEDGES - {"another", "further", "just"})
    )
