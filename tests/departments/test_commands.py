import re

import pytest

from tests.departments.campaigns import MATTRESS, SMALL_PRINT
from tests.departments.packages import CLEARANCE, INVENTED, misbehave, shared_held

CLEAR = ("--evidence", CLEARANCE["evidence"], "--wording", CLEARANCE["wording"])


@pytest.fixture
def on_held(obelus):
    held = shared_held()

    def run(command, *arguments, status=0):
        return obelus(
            command, held.id, *arguments, "--agency", held.agency.id, status=status, as_agency=False
        )

    return run


def test_a_held_campaign_is_told_settled_and_rerun(obelus, simulator):
    misbehave(simulator)
    first = obelus("campaign", "--text", MATTRESS, "--json")
    run, told = first.json["id"], " ".join(first.err.split())
    claim = first.json["result"]["open_points"][0]["claim"]
    assert f"Code rejected Copy Granted “{INVENTED}”" in told
    assert f"Not granted: past the bounds “{SMALL_PRINT}”" in told
    assert all(words in told for words in ("Copy version 2", "Handoff from Comms", "before use: K1"))
    assert first.err.splitlines()[-2].startswith("This package is held")

    assert "held. Still open: R2, R3." in obelus("clear", run, claim, *CLEAR, "--expires", "2999-01-31").out
    assert "R2 is overruled" in obelus("decide", run, "r2", "--reason", "It is fine", "--keep").out
    assert "Nothing holds" in obelus("decide", run, "R3", "--reason", "She has read it").out
    assert "held. Still open: R1." in obelus("clear", run, claim, "--withdraw", "Retracted").out

    again = obelus("rerun", run, "comms", "--json")
    assert (again.json["result"]["held"], "is held" in again.err) == (False, False)
    assert "Written again in a rerun" in obelus("versions", run, "drafter").out


def test_versions_prints_each_change_with_its_cause(on_held):
    printed = on_held("versions", "copy").out
    assert printed.startswith("Drafts may hold wording that nobody has cleared")
    assert f"version 2: Code rejected Copy\n\n> “{INVENTED}”" in printed
    assert re.search(r"\[-[^\]]*million", printed)
    assert on_held("versions", "copy", "--json").json["versions"][1]["why"] == "Code rejected Copy"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("clear", "K1"), "Give --evidence and --wording"),
        (("clear", "K1", *CLEAR, "--withdraw", "No"), "--withdraw alone"),
        (("clear", "K1", *CLEAR, "--expires", "soon"), "YYYY-MM-DD"),
        (("clear", "K99", *CLEAR), "no claim K99"),
        (("decide", "R1"), "--reason"),
        (("decide", "R1", "--reason", "Fine", "--keep"), "Only an objection to quality"),
        (("rerun", "legal"), "Choose from: marketing"),
        (("versions", "nobody"), "Choose from: audience"),
    ],
)
def test_bad_input_exits_with_2(on_held, arguments, says):
    assert says in on_held(*arguments, status=2).err


def test_another_agency_finds_no_such_run(obelus):
    for command, *rest in (
        ("clear", "K1", *CLEAR), ("decide", "R1", "--reason", "No"), ("rerun", "comms"), ("versions", "copy"),
    ):  # fmt: skip
        assert "There is no run" in obelus(command, shared_held().id, *rest, status=2).err
