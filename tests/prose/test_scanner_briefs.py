import json
from pathlib import Path

import pytest

from prose.scanner import scan

BRIEFS = json.loads((Path(__file__).parent / "data" / "stated-in-briefs.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", BRIEFS)
def test_a_brief_gives_exactly_the_figures_that_it_states(name):
    assert [found.text for found in scan(BRIEFS[name]["text"])] == BRIEFS[name]["stated"]
