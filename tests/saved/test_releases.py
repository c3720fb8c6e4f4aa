import pytest

from saved.actions import load_run
from saved.file import unpack
from tests.operations.make_release import RELEASES
from tests.web.visiting import address, visitor, words


@pytest.mark.parametrize("file", sorted(RELEASES.glob("*.obelus")), ids=lambda file: file.stem)
def test_a_run_that_a_release_saved_opens_whole(agency, file):
    stored = unpack(file.read_bytes()).tables
    with agency.owner.tenant():
        run = load_run(agency.owner, file.read_bytes())
        assert run.calls.count() == len(stored["runs.Call"])

    edition, owner = agency.edition(run.id), visitor(agency.owner)
    assert len(edition.sheet.figures) == len(stored["provenance.Figure"])
    assert run.title in words(owner.get(address(run)))
    assert edition.sheet.spell(edition.document.title) in words(owner.get(address(run, "document/")))
