from accounts.tenancy import tenant
from exports.editions import edition_from
from exports.files import TYPES
from exports.models import Deliverable
from portal.selecting import snapshot_of
from tests.exports.conftest import LOOK


def test_readers_share_a_document_and_leave_it_as_it_is_stored(edition):
    with tenant(edition.run.organisation_id):
        read = edition_from(edition.run)
        snapshot_of(read, LOOK.agency)
        for name in ("md", "html", "zip", "gamma", "docx"):
            assert TYPES[name].render(read, LOOK, "run").content
        stored = Deliverable.objects.filter(run=edition.run).latest("pk")

        assert edition_from(edition.run).document is read.document
        assert read.document == read.document.model_validate_json(stored.document)
