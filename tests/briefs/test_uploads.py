"""Files through the doors: what is refused, what is kept, and who can fetch it."""

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from accounts.errors import Refused
from briefs.uploads import limits
from briefs.uploads.actions import add_brief_from
from briefs.uploads.models import Upload
from briefs.uploads.parsing.kinds import COMPOUND
from briefs.uploads.reading import read_files
from tests.api.calling import Api
from tests.briefs.documents import docx, office, paragraph, pdf, run, scan, xml, zipped
from tests.cast import BRIEF
from tests.web.visiting import visitor

ENTITIES = '<!DOCTYPE document [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><document>&b;</document>'
REFUSALS = {
    "is password-protected": lambda: pdf(BRIEF, encrypt="secret"),
    "password-protected. Open": lambda: COMPOUND + "EncryptedPackage\0".encode("utf-16-le"),
    "legacy .doc": lambda: COMPOUND + "WordDocument\0".encode("utf-16-le"),
    "is damaged, and": lambda: docx(paragraph(BRIEF))[:200],
    "is not the DOCX": lambda: b"Not found",
    "is a spreadsheet": lambda: office(xml("workbook", "")),
    "is a zip archive": lambda: zipped({"brief.txt": BRIEF}),
    "XML entities": lambda: office(ENTITIES),
    "unpacks to more than 50 MB": lambda: office(b" " * (limits.LARGEST_UNPACKED_BYTES + 1)),
    "too large: the limit is 25 MB": lambda: bytes(limits.LARGEST_UPLOAD_BYTES + 1),
    "has 201 pages": lambda: pdf(*[""] * 201),
    "scanned images: pages 1 and 2": lambda: pdf(scan, scan),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_file_that_cannot_be_read_is_refused_by_name_and_cause(cause):
    with pytest.raises(Refused, match=cause) as refusal:
        read_files([("mine.docx", REFUSALS[cause]())])
    assert "mine.docx" in str(refusal.value)


@pytest.mark.parametrize(
    ("limit", "cause"), [("PARSING_SECONDS", "seconds"), ("PARSING_MEMORY_BYTES", "memory")]
)
def test_a_parser_that_passes_a_limit_is_stopped(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(Refused, match=cause):
        read_files([("mine.docx", docx(paragraph(BRIEF) * 20_000))])


def test_read_prints_several_files_and_names_the_scanned_pages(obelus, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(BRIEF, scan, encrypt=StandardEncryption("", "owner")))
    (tmp_path / "b.md").write_text("# More")

    output = obelus("read", tmp_path / "a.pdf", tmp_path / "b.md", as_agency=False)

    mark = "[Page 2 of a.pdf is a scanned image, and has not been read.]"
    assert output.out == f"[File: a.pdf]\n{BRIEF}\n\n{mark}\n\n[File: b.md]\n# More\n"
    assert "not read: page 2." in output.err
    assert "no model and no database" in output.err


def test_an_original_comes_back_whole_and_only_to_its_own(agency, rival):
    content = b"<script>alert(1)</script> " + BRIEF.encode()
    with agency.planner.tenant():
        brief = add_brief_from(
            agency.planner, "", [('C:\\x\\"é\r\n.md', content)], client=agency.other_client
        )
    (listed,) = Api(agency.viewer).get(f"briefs/{brief.id}/files/")["results"]
    assert (listed["name"], listed["size_bytes"]) == ('"é.md', len(content))
    path = f"briefs/{brief.id}/files/{listed['id']}/"

    for response in (Api(agency.viewer).send("GET", path), visitor(agency.viewer).get(f"/{path}")):
        assert response.content == content
        assert response["Content-Type"] == "application/octet-stream"
        assert response["Content-Disposition"].startswith("attachment;")
        assert "sandbox" in response["Content-Security-Policy"]
    Api(rival.owner).get(path, 404)
    with agency.client_user.tenant():
        own = add_brief_from(agency.client_user, "", [("own.txt", b"Ours")])
        assert [upload.brief_id for upload in Upload.objects.all()] == [own.id]


def test_a_revised_budget_and_a_footnoted_figure_are_read_as_printed(obelus, tmp_path):
    def draw(canvas):
        canvas.drawString(100, 700, "Reach 83,190")
        canvas.setFontSize(7)
        canvas.drawString(100 + canvas.stringWidth("Reach 83,190", "Helvetica", 12), 704, "2")

    revised = f"<p>{run('Budget: ')}<del>{run('£90,000')}</del><ins>{run('£120,000')}</ins></p>"
    (tmp_path / "a.docx").write_bytes(docx(revised))
    (tmp_path / "b.pdf").write_bytes(pdf(draw))

    read = obelus("read", tmp_path / "a.docx", tmp_path / "b.pdf", as_agency=False).out

    assert read == "[File: a.docx]\nBudget: £120,000\n\n[File: b.pdf]\nReach 83,190 [2]\n"
