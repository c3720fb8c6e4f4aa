"""The repair call may tie a number to a figure, but code has the last word."""

import asyncio
import json

import pytest

from provenance.repairs import repair
from provenance.scribe import Scribe
from tests.provenance.registers import small_register, voice


class Answers:
    """Stands in for a run whose one call gives these sentences. Whole runs are in test_no_number_escapes."""

    def __init__(self, *sentences):
        self.reply = json.dumps({"fixes": [{"number": n, "sentence": s} for n, s in enumerate(sentences, 1)]})

    def words(self, name):
        return name

    async def ask(self, key, role, prompt, read, **options):
        return read(self.reply)


def mended(text, *proposals):
    register = small_register()
    trial = Scribe(register.fork(), voice())
    trial.prose(text)
    repairs = asyncio.run(repair(Answers(*proposals), "section", trial))
    return register.spell(Scribe(register, voice(), repairs).prose(text))


@pytest.mark.parametrize(
    ("text", "proposal", "printed"),
    [
        ("Occupancy is 40% now.", "Occupancy is {B3|40%} now.", "Occupancy is 40% now."),
        ("Each lead costs €14.", "Each lead costs {A1|€14}.", "Each lead costs EUR 14†A1."),
        ("That is 25,000 leads.", "That is {= B2 / A1|25,000} leads.", "That is 25,000†A1 leads."),
        ("A lead costs {A7|EUR 14}.", "A lead costs {A1|EUR 14}.", "A lead costs EUR 14†A1."),
        ("It is a high {A1|EUR 90}.", "It is a low {A1|EUR 14}.", "It is a low EUR 14†A1."),
    ],
)
def test_a_true_tie_or_correction_is_taken(text, proposal, printed):
    assert mended(text, proposal) == printed


@pytest.mark.parametrize(
    ("text", "proposal", "printed"),
    [
        pytest.param(
            "Some 40% of buyers cycle.",
            "Some {B3|40%} of buyers cycle.",
            "Some 40%‡S1 of buyers cycle.",
            id="subject",
        ),
        pytest.param(
            "Occupancy is 45% now.", "Occupancy is {B3|45%} now.", "Occupancy is 45%‡S1 now.", id="value"
        ),
        pytest.param("We lose 14 leads.", "We lose {A1|14} leads.", "We lose 14‡S1 leads.", id="unit"),
        pytest.param(
            "Occupancy is 45% now.", "Occupancy is {B3|40%} now.", "Occupancy is 45%‡S1 now.", id="reworded"
        ),
        pytest.param(
            "Occupancy is 45% now.",
            "Occupancy is {S1|45%} now.",
            "Occupancy is 45%‡S1 now.",
            id="own trial id",
        ),
        pytest.param(
            "Occupancy is {B7|45%}.", "Occupancy is {B8|45%}.", "Occupancy is 45%?B7.", id="still dangling"
        ),
        pytest.param(
            "Some 40% of buyers cycle.",
            "Some {= B3|40%} of buyers cycle.",
            "Some 40%‡S1 of buyers cycle.",
            id="as formula",
        ),
        pytest.param(
            "Some {B7|40%} of buyers cycle.",
            "Some {B3|40%} of buyers cycle.",
            "Some 40%?B7 of buyers cycle.",
            id="from dangling",
        ),
    ],
)
def test_a_false_one_is_refused(text, proposal, printed):
    assert mended(text, proposal) == printed


def test_each_sentence_is_judged_alone():
    text = "Occupancy is 40% now. We start small. Some 40% of buyers cycle."
    proposals = ("Occupancy is {B3|40%} now.", "Some {B3|40%} of buyers cycle.")
    assert mended(text, *proposals) == "Occupancy is 40% now. We start small. Some 40%‡S1 of buyers cycle."
