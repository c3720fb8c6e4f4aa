from decimal import Decimal

import pytest

from prose.brief_names import numbered_names
from prose.scanner import scan
from provenance.figures import Origin
from provenance.scribe import Scribe
from tests.provenance.registers import assumed, small_register, voice


@pytest.fixture
def register():
    return small_register()


def written(register, text, by=None):
    scribe = Scribe(register, by or voice())
    return register.spell(scribe.prose(text)), [fault.message for fault in scribe.faults]


def spoken(register, text):
    return written(register, text, voice(Origin.DEBATED, "round.1.skeptic"))[0]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Spend {B2|EUR 350,000}.", "Spend EUR 350k."),
        ("A lead costs {A1|€14}.", "A lead costs EUR 14†A1."),
        ("A lead costs {a1}.", "A lead costs EUR 14†A1."),
        ("A lead costs {{ A1 | EUR 14 }}.", "A lead costs EUR 14†A1."),
        ("A lead costs EUR {A1|14}, and {A2|25}% buy.", "A lead costs EUR 14†A1, and 25%†A2 buy."),
        ("We have {B1|about 900 e-bikes}.", "We have about 900 e-bikes."),
        ("Up to {A1.high|EUR 20}, or {A1|EUR 10}.", "Up to EUR 20†A1, or EUR 10†A1."),
        ("It costs {A1|EUR 10–20}.", "It costs EUR 10†A1–EUR 20†A1."),
        ("It buys {= B2 / A1|about 25,000} leads.", "It buys about 25,000†A1 leads."),
        ("So {= B2 ÷ A1 × A2|6,300} subscribe.", "So 6,250†A2†A1 subscribe."),
        ("That is {= B2 / B1|EUR 389} a bike.", "That is EUR 389= a bike."),
        ("A share of {= A1 / A1.high|70%}.", "A share of 70%†A1."),
        ("Then {= ONE - A2|75%} leave.", "Then 75%†A2 leave."),
        ("From {A2.low|15%}–{A2.high|35%}.", "From 15%†A2–35%†A2."),
        ("From EUR {A1.low|10}-EUR {A1.high|20}.", "From EUR 10†A1-EUR 20†A1."),
        (
            "At most {B5.high|6%}, so {= B2 * B5.low|EUR 14,000} or more.",
            "At most 6%=, so EUR 14,000= or more.",
        ),
        ("Together {= A2 + B3}.", "Together 65%†A2."),
        ("Dear {first_name} in {city|Porto}", "Dear {first_name} in {city|Porto}"),
        ("We have {B1|900}?\x01A9 bikes.", "We have 900 bikes."),
        ("From 3 March, in week 6, on GA4.", "From 3 March, in week 6, on GA4."),
        ("Under § 5 of the Act.", "Under § 5 of the Act."),
    ],
)
def test_code_prints_its_own_value_and_mark(register, text, printed):
    assert written(register, text) == (printed, [])


@pytest.mark.parametrize(
    ("text", "printed", "fault"),
    [
        ("Half buy: 40% of buyers.", "Half‡S1 buy: 40%‡S2 of buyers.", "40% is a bare number."),
        ("A lead costs EUR 9†A1.", "A lead costs EUR 9‡S1.", "EUR 9 is a bare number."),
        (
            "A lead costs EUR 9 †\u200bA1 or EUR 8§D2.",
            "A lead costs EUR 9‡S1 or EUR 8‡S2.",
            "EUR 8 is a bare number.",
        ),
        ("Keep 60%= of it.", "Keep 60%‡S1 of it.", "60% is a bare number."),
        ("Spend {B2|EUR 500k}.", "Spend EUR 350k.", "B2 is EUR 350k, not EUR 500k."),
        ("We have {B1|900} million riders.", "We have 900 million‡S1 riders.", "not 900 million."),
        ("Some {B1}% ride.", "Some 900%‡S1 ride.", "B1 is 900, not 900%."),
        ("It costs {A1}k.", "It costs EUR 14k‡S1.", "A1 is EUR 14, not EUR 14k."),
        ("It returns {= B1 / B1 + B1 / B1|2x}.", "It returns 2x‡S1.", "cancel out"),
        ("It returns {= B1 * DAYS_PER_WEEK / B1|7x}.", "It returns 7x‡S1.", "cancel out"),
        ("Expect {= B2 / 单价|25,000}.", "Expect 25,000‡S1.", "not made of ids"),
        ("Expect {= B1 + (B1).low|1,800}.", "Expect 1,800‡S1.", "fails"),
        ("Churn is {A1|12%}.", "Churn is 12%‡S1.", "A1 is EUR 14, not 12%."),
        ("Churn is {B9|12%}.", "Churn is 12%?B9.", "There is no figure B9."),
        ("Churn is {S1|25%}.", "Churn is 25%?S1.", "There is no figure S1."),
        ("Expect {= B2 / A9|25,000}.", "Expect 25,000?A9.", "There is no figure A9."),
        ("Expect {= B2 / A1|40,000}.", "Expect 25,000†A1.", "B2 / A1 comes to 25,000, not 40,000."),
        ("Expect {= B1 * 30|27,000}.", "Expect 27,000‡S1.", "The formula holds the bare number 30."),
        ("Expect {= 27000|27,000}.", "Expect 27,000‡S1.", "it reads no figure"),
        ("Expect {= THOUSAND|1,000}.", "Expect 1,000‡S1.", "it reads no figure"),
        ("Expect {= B1 * (ONE + ONE)|1,800}.", "Expect 1,800‡S1.", "constants alone"),
        ("Expect {= B1 * (ONE - -ONE)|1,800}.", "Expect 1,800‡S1.", "constants alone"),
        ("Expect {= B1 * 1e3|900,000}.", "Expect 900,000‡S1.", "fails"),
        ("Expect {= B1 * 0x10|14,400}.", "Expect 14,400‡S1.", "fails"),
        ("Expect {= when(B1, A1, A2)|900}.", "Expect 900‡S1.", "fails"),
        ("Expect {= __import__('os').getpid()|77}.", "Expect 77‡S1.", "fails"),
        ("In all {= B2 + B4|EUR 440k}.", "In all [no figure].", "adds or compares EUR and AED"),
        ("Each costs {= B2 / A3|EUR 5}.", "Each costs [no figure].", "divides by zero"),
        ("We have {B1|900 and 5,000 riders}.", "We have 900 and 5,000‡S1 riders.", "5,000 is a bare number."),
    ],
)
def test_provenance_cannot_be_forged(register, text, printed, fault):
    spelled, faults = written(register, text)
    assert spelled == printed
    assert fault in faults[-1]


def test_what_remains_bare_is_an_unsourced_entry_that_quotes_its_sentence(register):
    written(register, "We start small. Some 8% of {B1|900} bikes will be stolen. That hurts.")
    entry = register.entries["S1"]
    assert (entry.value, entry.unit, entry.unsourced) == (8, "%", True)
    assert register.spell(entry.statement) == "Some 8%‡S1 of 900 bikes will be stolen."


def test_a_seat_that_disputes_a_value_supersedes_its_entry(register):
    assert (
        spoken(register, "It is {not A1|EUR 25}, and churn is 6–9%.")
        == "It is EUR 25§D1, and churn is 6–9%§D2."
    )
    dispute, estimate = register.entries["D1"], register.entries["D2"]
    assert (dispute.supersedes, dispute.low, dispute.high, dispute.turn) == ("A1", 10, 25, "round.1.skeptic")
    assert dispute.statement == register.entries["A1"].statement
    assert (estimate.value, estimate.supersedes, estimate.unsourced) == (Decimal("7.5"), None, False)


def test_a_seat_is_never_made_to_say_another_number(register):
    assert spoken(register, "Try {A1|EUR 19} on {B2|EUR 200k}.") == "Try EUR 19§D1 on EUR 200k§D2."


def test_numbers_in_an_entry_carry_its_mark(register):
    scribe = Scribe(register, voice())
    [ref] = scribe.assume(
        [assumed("CPM", "€", 7.5, 9, 6, basis="Rivals pay EUR 9 to EUR 11; we said {N1|EUR 7.50}.")]
    )
    entry = register.entries[ref]
    assert (entry.unit, entry.low, entry.high) == ("EUR", 6, 9)
    assert register.spell(entry.basis) == "Rivals pay EUR 9 to EUR 11‡S1; we said EUR 7.50‡S1."
    assert list(register.entries)[-1] == ref


def test_a_derived_figure_carries_its_two_least_tested_entries(register):
    spoken(register, "Only 80% pay.")
    written(register, "And 90% stay.")
    assert written(register, "{= B2 / A1 * A2 * D1 * S1}")[0] == "4,500‡S1§D1"


def test_a_name_from_the_brief_is_no_figure(register):
    brief = "Wir führen die Wärmepumpe „Luvia 7“ ein. In Bayern 420 Beschäftigte."
    register.brief_names = numbered_names(brief, scan(brief))
    text = "We sell Luvia 7 pumps, Luvia 7% cheaper, and give Bayern 420 pumps."
    assert (
        written(register, text)[0]
        == "We sell Luvia 7 pumps, Luvia 7%‡S1 cheaper, and give Bayern 420‡S2 pumps."
    )
