"""An agency's own PowerPoint template, from its upload to a deck."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK

from exports.look import look_of
from exports.slides.deck import render
from tests.api.calling import Api, expect
from tests.exports.conftest import finished_run
from tests.web.visiting import visitor, words


def template(kind="template", keep=range(11), extra=b"", linked=None):
    """Office's old 4:3 theme, with its layouts renamed and in reverse, and a slide left in it."""
    deck = Presentation()
    for number, layout in enumerate(list(deck.slide_layouts)):
        layout.name = f"Diseño {number}"
        if number not in keep:
            deck.slide_layouts.remove(layout)
    deck.slide_master.element.sldLayoutIdLst[:] = deck.slide_master.element.sldLayoutIdLst[::-1]
    deck.slides.add_slide(deck.slide_layouts[0]).notes_slide.notes_text_frame.text = "Last year's secret"
    if linked:
        deck.slide_master.part.relate_to(linked[1], linked[0], is_external=True)
    deck.save(saved := BytesIO())
    with ZipFile(saved) as source, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"presentation.main", f"{kind}.main".encode()))
        copy.writestr("extra.bin", extra)
    return file.getvalue()


def test_decks_are_built_on_an_uploaded_template(agency):
    form = {"name": "Quay", "colour": "#112233", "accent": "#445566"}
    upload = {"template": SimpleUploadedFile("Quay.potx", template())}
    assert "In use: Quay.potx" in words(
        visitor(agency.owner).post("/settings/brand/", form | upload, follow=True)
    )

    content = render(finished_run("strategy")[1], look_of(agency.id))

    deck = Presentation(BytesIO(content))
    used = [slide.slide_layout.name for slide in deck.slides]
    assert (used[0], set(used)) == ("Diseño 0", {"Diseño 0", "Diseño 1", "Diseño 2", "Diseño 3"})
    assert deck.slide_width / deck.slide_height == pytest.approx(4 / 3)
    for slide in deck.slides:
        assert slide.shapes.title.text
        assert all(shape.text_frame.text for shape in slide.placeholders if shape.has_text_frame)
        assert all(shape.left + shape.width <= deck.slide_width for shape in slide.shapes)
        assert all(shape.top + shape.height <= deck.slide_height for shape in slide.shapes)
    with ZipFile(BytesIO(content)) as parts:
        assert len(set(parts.namelist())) == len(parts.namelist())
        assert not any(b"secret" in parts.read(name) for name in parts.namelist())


def test_one_layout_is_enough(agency):
    look = replace(
        look_of(agency.id),
        template=template("presentation", keep=[1], linked=(LINK.HYPERLINK, "https://example.com")),
    )
    deck = Presentation(BytesIO(render(finished_run("judged")[1], look)))
    assert deck.slides[0].shapes.title.text.startswith("A design studio")


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (lambda: b"not a zip", "damaged"),
        (lambda: template()[:9000], "damaged"),
        (lambda: template("document"), "not a .pptx or .potx"),
        (lambda: template("macroEnabled"), "has macros"),
        (lambda: template(linked=(LINK.IMAGE, "https://example.com/logo.png")), "outside it"),
        (lambda: template(linked=(LINK.HYPERLINK, "file:///Plans/run.exe")), "outside it"),
        (lambda: template(linked=(LINK.OLE_OBJECT, "Rates.xlsx")), "linked object"),
        (lambda: template(keep=[0, 5, 6, 8]), "no layout with a title and one large placeholder"),
        (lambda: template(extra=bytes(101 * 2**20)), "unpacks to more than 100 MB"),
    ],
)
def test_a_bad_template_is_refused_with_the_cause(agency, made, cause):
    api = Api(agency.owner)
    refusal = expect(api.send("PUT", "brand/files/template/", {"file": b64encode(made()).decode()}), 400)
    assert cause in str(refusal)
    assert api.get("brand/files/")["results"] == []
