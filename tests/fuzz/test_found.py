"""The right value for each kind of fault that fuzzing has found."""

import json
from decimal import Decimal

import pytest

from accounts.errors import Refused
from debates.turn_reading import TurnReply, read_turn
from departments.public_copy import public_words
from exports.from_markdown import read_markdown
from exports.paged.spans import Speller
from prose.formulas import Malformed, compiled
from prose.segments import Prose
from provenance.assumed import Assumed
from provenance.rate_values import read_rate
from provenance.scribe import Scribe
from runs.replies import Unreadable, read_json
from tests.fuzz.parsers import ASSUMED
from tests.limits.stated import stated
from tests.provenance.registers import small_register, voice
from tests.saved.test_saving import altered, load


@pytest.fixture
def scribe():
    return Scribe(small_register(), voice())


def words_of(markdown):
    words = []
    read_markdown(markdown, lambda text: words.append(text.strip()) or Prose.of(text))
    return words


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\x0b", "\x0c", "\x85"])
def test_no_line_end_joins_two_numbers(scribe, line_end):
    assert scribe.register.spell(scribe.prose(f"EUR 5{line_end}40%")) == "EUR 5‡S1\n40%‡S2"


@pytest.mark.parametrize("zero", ["0e-999999", "0e999999"])
def test_a_zero_loses_an_exponent_that_no_column_holds(zero):
    assert str(read_json(Assumed, ASSUMED.replace("10.5", zero)).low) == "0"
    assert str(read_rate(Decimal("0e-99"), "EUR")[0]) == "0"


def test_an_absurd_number_in_an_entrys_own_words_is_withheld(scribe):
    assert scribe.prose(f"Up to {{= 5|{'9' * 27}}}.", "A1") == Prose.of("Up to [no figure].")


def test_the_end_of_a_range_that_does_not_exist_can_be_typeset(scribe):
    spans = Speller(scribe.register, ())(scribe.prose("{A99.low|EUR 4}"))
    assert [span.text for span in spans if span.role == "mark"] == ["?A99.low"]


def test_taking_out_an_escape_makes_no_other():
    with pytest.raises(Unreadable, match="not valid"):
        read_json(Assumed, ASSUMED.replace("We miss", r"\u00\u000000"))


@pytest.mark.parametrize("formula", ["B1 # / 2", "B1 + 1if", r"B1 + '\d'"])
def test_python_neither_passes_over_nor_warns_of_part_of_a_formula(formula, recwarn):
    with pytest.raises(Malformed):
        compiled(formula)
    assert not recwarn


def test_a_formula_is_read_to_its_limit():
    compiled("B1".ljust(stated("LONGEST_FORMULA")))
    with pytest.raises(Malformed, match="longer than 400"):
        compiled("B1".ljust(stated("LONGEST_FORMULA") + 1))


def test_a_confidence_keeps_its_decimal_comma_and_its_sign():
    turn = "POSITION: Go.\nARGUMENT: It pays.\nCONFIDENCE: "
    assert read_turn(f"{turn}0,8", TurnReply).confidence == 80
    with pytest.raises(Unreadable, match="confidence"):
        read_turn(f"{turn}-20", TurnReply)


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("2027. That is when.", ["2027. That is when."]),
        ("- 350) shops\n\n12. Twelfth", ["350) shops", "Twelfth"]),
        ("Copy:\n```Buy it now\nToday\n```", ["Copy:", "Buy it now\nToday"]),
        ("> " * stated("from_markdown.DEEPEST") + "Deep", ["Deep"]),
        (
            "|a" * stated("MOST_COLUMNS") + "\n" + "|-" * stated("MOST_COLUMNS"),
            ["a"] * stated("MOST_COLUMNS"),
        ),
    ],
)
def test_markdown_loses_no_word_and_no_number(markdown, words):
    assert words_of(markdown) == words


@pytest.mark.parametrize(
    ("markdown", "fault"),
    [
        ("> " * (stated("from_markdown.DEEPEST") + 1) + "Deep", "nested too deeply"),
        ("*" * 3_000 + "Deep" + "*" * 3_000, "nested too deeply"),
        (
            "|a" * (stated("MOST_COLUMNS") + 1) + "\n" + "|-" * (stated("MOST_COLUMNS") + 1),
            "at most 30 columns",
        ),
    ],
    ids=["quotations", "emphasis", "columns"],
)
def test_markdown_past_a_limit_is_asked_for_again(markdown, fault):
    with pytest.raises(Unreadable, match=fault):
        words_of(markdown)


def test_an_entity_escaped_without_end_is_left_as_no_entity():
    assert public_words("&amp;amp;#98;est") == "best"
    assert public_words(f"&{'amp;' * 5_000}#98;est").startswith("& amp;")


@pytest.mark.parametrize(
    "change",
    [
        {"notes": [0]},
        {"notes": [{"label": "Source", "text": {"segments": []}, "url": "javascript:go()"}]},
        {"reasoning": {"segments": [{"figure": "A999"}]}},
    ],
    ids=json.dumps,
)
def test_a_saved_turn_that_no_page_could_show_is_refused(agency, change):
    with pytest.raises(Refused, match="has been changed"):
        load(agency.owner, altered(lambda saved: saved["tables"]["debates.Turn"][0].update(change)))
