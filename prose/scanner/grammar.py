"""The little English grammar that the rules share."""

from collections.abc import Iterator

from prose.scanner.tokens import Token, words

DETERMINERS = words("the a an our your their its his her my this that these those each every any all")
PREPOSITIONS = words(
    """of in on at for from by with without within into onto over under above below across before after
    during since between through against about around via"""
)
FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS) | words(
    """and or but nor so if as than then when while where which who whom whose what because unless until
    to per vs versus up down out off is are was were be been being has have had do does did will would can
    could should may might must not no we you they it he she i us them there here also only just now still
    already too alone"""
)
ALSO_FOREIGN = words("a an in as no so i on or do he we was will per via over also all")
HEDGES = words(
    """about around roughly approximately approx nearly almost only just some over under than least most
    another extra further additional barely circa ~ ≈ < > ≤ ≥"""
)
PEOPLE = words(
    """adults women men people parents mums moms mothers dads fathers males females those anyone everyone
    children kids teens teenagers students professionals consumers shoppers buyers customers users members
    viewers listeners homeowners drivers residents couples singles seniors retirees millennials expats
    audience audiences frauen männer erwachsene femmes hommes adultes mujeres hombres adultos donne uomini"""
)
# Things that are measured, so that a number beside one is its value.
METRICS = words(
    """nps csat roas roi mer cpa cpl cpc cpm cpv cpi cac ltv clv aov arpu ctr cvr grp grps trp trps tvr tvrs
    ots mql mqls sql sqls mau dau arr mrr sov kpi frequency reach index total target goal budget spend cost
    price cap baseline average minimum maximum min max volume count headcount capacity ratio rating sample
    revenue forecast actual estimate threshold floor ceiling base low high plan gap shortfall footfall
    traffic ziel umsatz gesamt objectif objetivo score rate share margin lift uplift gain increase drop
    multiple multiplier factor median mean limit quota mark benchmark difference deficit surplus value
    attendance occupancy enrolment membership intake turnout churn growth stock inventory gmv acv asp aht
    ebitda awareness consideration conversion retention penetration return figure assumption rated"""
)
MEASURES = words("km kg mg t kw kwh mw mwh gwh l m sq sqm sqft mi mph kph kcal lb lbs ha ft pcs")
# "A four-person team" counts people; "a two-way street" counts nothing.
COUNTED_SINGULARS = words(
    """person man woman strong store shop branch site city country market unit seat room car van court point
    clinic hotel restaurant mile kilometre member"""
)
IRREGULAR_PLURALS = words(
    "people staff men women children personnel media feet alumni fte sq pax aircraft crew police cattle sheep"
)
VERBS_IN_S = words(
    """is was has does says shows runs needs takes makes gives gets goes looks means brings sees marks adds
    uses starts ends begins opens closes comes becomes remains requires delivers focuses assumes depends
    carries covers includes offers reaches seems stays wins fails works holds keeps puts sets applies falls
    rises drops grows builds proves beats suggests follows explains describes outlines introduces asks tells
    contains expires arrives lacks feels suits its this as plus versus vs towards always
    perhaps"""
)


def is_plural(token: Token) -> bool:
    key = token.key
    if key in IRREGULAR_PLURALS:
        return True
    return (
        len(key) > 2
        and key.endswith("s")
        and not key.endswith(("ss", "us", "is", "'s", "diabetes"))
        and key not in VERBS_IN_S
    )


def is_content(token: Token) -> bool:
    return token.is_word and token.key not in FUNCTION_WORDS and token.key not in VERBS_IN_S


def is_metric(token: Token) -> bool:
    """A known measure, or an acronym shaped like one: a cost per something, or a rate."""
    is_acronym = token.text.isupper() and len(token.text) > 2
    return token.key in METRICS or (is_acronym and (token.key[:2] == "cp" or token.key[-2:] in ("tr", "rr")))


def is_english(token: Token) -> bool:
    around = (*token.behind(6), *token.ahead(6))
    return any(other.key in FUNCTION_WORDS and other.key not in ALSO_FOREIGN for other in around)


def noun_phrase(last: Token) -> Iterator[Token]:
    """The words after a number that may say what it counts, up to the first plural."""
    for token in last.ahead(6):
        if token.joins or (token.key == "+" and token.glued):
            continue
        if not is_content(token) and not (token.is_word and (token.previous.joins or token.next.joins)):
            return
        yield token
        if is_plural(token) and not token.next.joins:
            return


def counted_noun(last: Token) -> Token | None:
    """The plural that the number ending at `last` counts: "donors" in "2025 active donors"."""
    for token in noun_phrase(last):
        if is_plural(token) or (token.key in ("ups", "ins") and token.previous.joins):
            return token
    return None
