"""Words that number the thing after them: months, weeks, phases, tables."""

from prose.scanner import cldr
from prose.scanner.tokens import Token, words

SHORT_MONTHS = words("jan feb mar apr jun jul aug sep sept oct okt nov dec dez janv févr avr déc dic ramadan")
MONTHS_THAT_ARE_WORDS = words("may march mar august")
PERIODS = words("wk wks kw cw sem quarter quarters quartal trimestre sprint sprints fy kalenderwoche اسبوع")
NUMBERING = words(
    """phase phases round rounds tier tiers option options section sections chapter chapters appendix annex
    table tables figure fig exhibit slide slides page pages pp article articles clause paragraph para rule
    version ver scenario scenarios pillar pillars priority wave waves step steps level levels episode season
    grade edition issue vol gate terminal junction zone zones suite tranche milestone horizon persona
    territory variant variants concept question hypothesis assumption recommendation principle cohort flag
    type scope regulation directive flags § №
    phasen stufe schritt runde welle kapitel abschnitt seite tabelle säule étape vague chapitre
    tableau niveau fase fases etapa paso ronda nivel capítulo sección página tabla livello stap faza etap
    aşama этап фаза المرحلة مرحلة الجولة الخطوة القسم الفصل رقم"""
)
# Orders as well as names: "Test 2 is over", but "Test 2 creatives".
VERBS = words("test post email release drop track check message store group plan rank block stage")
# Everyday nouns, which number only what is small and counts nothing.
LOOSE_NUMBERING = VERBS | words(
    """stages tests part parts segment segments route routes risk risks item items point points line row
    column frame frames scene shot card cell seat agent turn objective goal kpi idea insight finding claim
    action task note headline ad video asset draft revision batch burst flight series session experiment
    lesson module class category position spot slot channel audience strategy tactic theme stream
    workstream campaign checkpoint hall stand booth room unit building tower site platform bus exit lot
    sector district area act panel layer direction case example attempt iteration cycle lane number floor
    schedule form team brief prompt image visual hook angle market competitor nummer numéro número"""
)
ABBREVIATIONS = words("no nos nr n p pp fig art sec ch vol ver rev ref wk")


def is_month(token: Token) -> bool:
    if token.key in MONTHS_THAT_ARE_WORDS and not token.is_capitalised:
        return token.next.is_digits and len(token.next.text) == 4
    return token.key in SHORT_MONTHS or token.key in cldr.months()


def is_period(token: Token) -> bool:
    key = token.key.removeprefix("ال")  # the Arabic article
    return key in PERIODS or key in cldr.time_units(cldr.CALENDAR_UNITS)


def is_numbering_word(token: Token) -> bool:
    return token.key in NUMBERING or is_period(token) or is_month(token)
