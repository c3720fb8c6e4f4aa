"""A four-seat debate on a real, very small model. Opt in: see docs/providers.md."""

import os
import re

import pytest

from prose.scanner import scan
from tests.cast import BRIEF, QUICK

pytestmark = pytest.mark.local_model

SETTLED = {
    "--market": "Porto",
    "--product": "rental e-bikes",
    "--objective": "12,000 subscribers by autumn",
    "--budget": "EUR 350k",
}
MARK = re.compile(r"[†§‡¶?][A-Z]|=")


def test_a_tiny_model_gets_through_the_rounds_with_every_number_marked(obelus, monkeypatch):
    monkeypatch.setenv(
        "OBELUS_LOCAL_URL", os.environ.get("OBELUS_TEST_LOCAL_URL", "http://127.0.0.1:8792/v1")
    )
    monkeypatch.setenv("OBELUS_MODELS", f"local:{os.environ.get('OBELUS_TEST_LOCAL_MODEL', 'smol')}")
    options = [word for option in SETTLED.items() for word in option]

    run = obelus(
        "debate", "--text", BRIEF, "--seats", ",".join(QUICK["roster"]), *options, "--json", status=None
    ).json

    assert (run["simulated"], run["cost_usd"], run["absent"]) == (False, None, []), run["error"]
    assert len(run["turns"]) == 12, run["error"]
    stated = {figure["text"] for figure in run["figures"] if figure["origin"] == "stated"}
    for turn in run["turns"]:
        for text in (turn["position"], turn["reasoning"], turn["challenge"]):
            for number in scan(text):
                assert number.text in stated or MARK.search(text, number.start, number.end + 12), text
    if run["status"] != "done":
        step = re.match(r"Step (\S+) failed", run["error"])[1]
        assert any(call["raw_reply"] for call in run["calls"] if call["step"] == step), run["error"]
