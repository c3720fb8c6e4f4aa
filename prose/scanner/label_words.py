"""Words that number the thing after them: months, weeks, phases, tables."""

from prose.scanner import cldr
from prose.scanner.tokens import Token, words

SHORT_MONTHS = words("jan feb mar apr jun jul aug sep sept oct okt nov dec dez janv févr avr déc dic ramadan")
MONTHS_THAT_ARE_WORDS = words("may march mar august")
PERIODS = words(
    "wk wks kw cw sem quarter quarters quartal trimestre sprint sprints fy kalenderwoche اسبوع أسابيع"
)
# A number after one of these is its name, whatever follows.
NUMBERING = words(
    """phase phases round rounds tier tiers option options section sections chapter chapters appendix annex
    table tables figure fig exhibit slide slides page pages pp article articles clause paragraph para rule
    version ver scenario scenarios pillar pillars priority wave waves step steps level levels episode season
    grade edition issue vol gate terminal junction zone zones suite tranche milestone horizon
    persona territory variant variants concept question hypothesis assumption recommendation principle
    cohort § № phasen stufe schritt runde welle kapitel abschnitt seite tabelle säule étape vague chapitre
    tableau niveau fase fases etapa paso ronda nivel capítulo sección página tabla livello stap faza etap
    aşama этап фаза المرحلة مرحلة الجولة الخطوة القسم الفصل رقم"""
)
# These are verbs or things to count as well: "Flag 3 stands", but "flag 40 accounts".
MAYBE_NUMBERING = words(
    """flag flags stage stages test tests part parts segment segments route routes risk risks group item items
    point points line row column frame frames scene shot card cell seat agent turn objective goal kpi idea
    insight finding claim action task note message headline ad post email video asset draft revision batch
    burst flight drop release series session experiment lesson module class type category rank position
    spot slot channel audience plan strategy tactic theme track stream workstream campaign check checkpoint
    hall stand booth room unit block building tower store site platform bus exit lot sector district area
    act panel layer direction case example attempt iteration cycle lane number nummer numéro número"""
)
ABBREVIATIONS = words("no nos nr n p pp fig art sec ch vol ver ref wk est")


def is_month(token: Token) -> bool:
    if token.key in MONTHS_THAT_ARE_WORDS and not token.is_capitalised:
        return token.next.is_digits and len(token.next.text) == 4
    return token.key in SHORT_MONTHS or token.key in cldr.months()


def is_period(token: Token) -> bool:
    key = token.key.removeprefix("ال")  # the Arabic article
    return key in PERIODS or key in cldr.time_units(cldr.CALENDAR_UNITS)


def is_numbering_word(token: Token) -> bool:
    return token.key in NUMBERING or is_period(token) or is_month(token)
