from importlib.metadata import distributions

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from config import ROOT

OLDEST_PYTHON = "3.11.0"


def test_every_pinned_library_installs_on_the_oldest_python_that_is_promised():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines}
    needs = {
        d.name: d.metadata.get("Requires-Python", "")
        for d in distributions()
        if canonicalize_name(d.name) in pinned
    }
    assert "Django" in needs
    assert {name: need for name, need in needs.items() if OLDEST_PYTHON not in SpecifierSet(need)} == {}
