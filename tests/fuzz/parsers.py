"""Each parser that needs no run: what it reads, how it may refuse, and what else must hold of its result."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pydantic_core import to_json

from accounts.errors import Refused
from briefs.fields import budget_in
from briefs.quotes import find_quote
from briefs.reading import read_file
from dashboard.search.words import lexemes, terms_of
from debates.ideate.scorecards import read_scorecard
from debates.judged.anonymity import anonymous
from debates.seats import plain_name
from debates.topic.agreement import without_claims
from debates.tournament.topics import read_topics
from debates.turn_reading import TurnReply, read_turn
from departments.directions import GIVEN_WORDING
from departments.public_copy import public_words, sentences_of
from exports.from_markdown import read_markdown
from prose import formulas
from prose.claims import find_claims, find_figures, find_phrases
from prose.numerals import is_printable, numeral
from prose.quotes import curled
from prose.references import REFERENCE, without_figures, without_typed_marks
from prose.scanner import scan
from prose.segments import Prose
from prose.units import has_a_scale, read_unit
from provenance.assumed import Assumed
from provenance.rate_cards import read_rate_card
from provenance.rate_values import read_rate
from provenance.scribe import Scribe
from provenance.values import read_value
from runs.replies import Unreadable, read_json
from tests.fuzz.mutants import MARKUP, UNSTORABLE, replies, replies_to
from tests.provenance.registers import BRIEF, small_register, voice

REGISTER = small_register()
LINES = [line for *_, reply in replies() for line in reply.splitlines() if 20 < len(line) < 600]
FORMULAS = ["B2 / A1 * A2", "floor(min(B1, B2 / A1.high))", "-(B2 - A1) * MONTHS_PER_YEAR", "round(B1 / A3)"]
VALUES = ["EUR 7.50", "0.8%", "1.2 million people", "4,02 AED/EUR", "£185k", "1.5E+06", "3x", "12", "2.5"]
ASSUMED = (
    '{"statement": "Cost per lead", "unit": "EUR", "value": 14, "low": 10.5, "high": 20, "confidence": 60, '
)
ASSUMED += '"basis": "A tenth of {B2}", "if_wrong": "We miss", "validate_by": "A test"}'
CARD = 'statement,value,unit,source\nCost per click,0.80,EUR,Invoices\n"Reach, weekly","9,000",people,\n'
PLAIN_WORD = re.compile(r"(?<!\S)[a-z]{4,}(?!\S)")


@dataclass(frozen=True)
class Parser:
    read: Callable[[str], object]
    seeds: Sequence[str]
    refuses_with: tuple[type[Exception], ...] = ()
    pieces: Sequence[str] = tuple(MARKUP)


def typed(read, seeds):
    return Parser(read, seeds, (Refused,), (*MARKUP, *UNSTORABLE))


def assert_storable(result):
    """As JSON in PostgreSQL. Half of a surrogate pair makes `to_json` raise."""
    assert b"\\u0000" not in to_json(result).replace(b"\\\\", b"")


def assert_no_word_lost(text, kept):
    kept = Counter(re.findall("[a-z]+", kept))
    assert not Counter(PLAIN_WORD.findall(text)) - kept


def turn(text):
    read = read_turn(text, TurnReply)
    if '{"' not in re.sub(r"\s", "", text):
        own_words = re.sub(
            r"\b(?:position|stance|argument|reasoning|rationale|challenges?|dispute)\b", "", text
        )
        said = own_words.partition("POSITION:")[2].partition("CONFIDENCE:")[0]
        if "confidence" not in said.lower() and text.startswith("POSITION:"):
            assert_no_word_lost(said, f"{read.position} {read.argument} {read.challenge}")
    return read


def markdown(text):
    kept = []
    blocks = read_markdown(text, lambda words: kept.append(words) or Prose.of(without_typed_marks(words)))
    if "](" not in text:  # a link's address is not printed
        assert_no_word_lost(text, " ".join(kept))
    return blocks


def passage(text):
    register = REGISTER.fork()
    prose = Scribe(register, voice(turn="a" if len(text) % 2 else None)).prose(text)
    assert all(is_printable(entry.value) for entry in register.entries.values())
    printed = curled(prose, "en").spell(lambda ref: f" {register.figures[ref].text} {register.mark(ref)}")
    if not REFERENCE.search(without_typed_marks(text)):  # a formula's words give way to its result
        assert_no_word_lost(text, printed)
    return prose, register.take_minted()


def assumption(text):
    register = REGISTER.fork()
    Scribe(register, voice()).assume([read_json(Assumed, text)])
    return [amount(figure.value, figure.unit) for figure in register.figures.values()]


def amount(value, unit):
    """Within the columns that hold it, and short enough to print."""
    assert len(unit) <= 40
    assert value is None or (abs(Decimal(value).as_tuple().exponent) < 16_000)
    return numeral(value, unit, "en")


def formula(text):
    def lookup(name):
        return REGISTER.measure(name if name in REGISTER.figures else "A1")

    result = formulas.evaluate(text := formulas.tidy(text), lookup)
    return REGISTER.computed_text(result.value, "EUR"), formulas.depends_on_its_inputs(text, lookup)


def figures(text):
    found = scan(text)
    assert all(text[quantity.start : quantity.end] == quantity.text for quantity in found)
    return without_figures(text, "de")


def claims(text):
    found = [*find_claims(text), *find_phrases(text, ["best sleep"]), *find_figures(text, scan(BRIEF))]
    assert all(0 <= one.start < one.end <= len(text) for one in found)


def public_copy(text):
    assert "".join(sentences_of(text)) == text
    return public_words(text), GIVEN_WORDING.findall(text)


def rate(text):
    return amount(*read_rate(*text.split(";", 1)))


def as_file(read):
    return lambda text: read(text.encode(errors="surrogatepass"), "mine.txt")


TURNS = [reply for *_, reply in replies() if reply.startswith("POSITION:")]
BODIES = [reply for *_, reply in replies() if re.search(r"^(#|\||- )", reply, re.MULTILINE)]
SCORECARD = "IDEA 1 (Owl): 7/10. It is **cheap**.\nIDEA 2 (Fox): 4 out of 10 - nobody asked for it."

PARSERS = {
    "turn": Parser(turn, TURNS, (Unreadable,)),
    "scorecard": Parser(lambda text: read_scorecard(text, ["Owl", "Fox"]), [SCORECARD], (Unreadable,)),
    "markdown": Parser(markdown, BODIES, (Unreadable,)),
    "passage": Parser(passage, LINES),
    "assumption": Parser(assumption, [ASSUMED], (Unreadable,)),
    "formula": Parser(formula, FORMULAS, (formulas.FormulaError,)),
    "figures": Parser(figures, LINES),
    "claims": Parser(claims, LINES),
    "public copy": Parser(public_copy, LINES),
    "unit": Parser(lambda text: (read_unit(text, "EUR"), has_a_scale(text)), ["EUR per lead", "% of clicks"]),
    "quote": Parser(lambda text: find_quote(text, text[len(text) // 2 :][:400], whole_words=True), LINES),
    "speech": Parser(
        lambda text: without_claims(anonymous(text, "Claude", "", "…")), replies_to("speech|clos")
    ),
    "search": typed(lambda text: (lexemes(text), terms_of(text)), LINES),
    "budget": typed(lambda text: amount(budget_in(text).value, "EUR"), VALUES),
    "what-if": typed(lambda text: amount(read_value(REGISTER.figures["A1"], text), "EUR"), VALUES),
    "rate": typed(rate, [*VALUES, "7.5;EUR per click", "12;people"]),
    "rate card": typed(as_file(read_rate_card), [CARD, CARD.replace(",", ";")]),
    "topics": typed(as_file(read_topics), ['# Topics\n- Cars should go\n"A ""quoted"" one"\n2) Four days']),
    "brief": typed(as_file(read_file), [BRIEF]),
    "seat name": Parser(plain_name, ["Retail Buyer"], (ValueError,)),
}
