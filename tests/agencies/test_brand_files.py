from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from accounts.branding.files import content_of
from tests.api.calling import Api, expect
from tests.web.visiting import visitor, words


def font_of(letters, embedding=0):
    """An OpenType font that draws each of these letters as a triangle."""
    names = {ord(letter): f"u{ord(letter):05X}" for letter in letters}
    order = [".notdef", *names.values()]
    pen = T2CharStringPen(1000, None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    font.setupCFF("Triangles", {}, {name: pen.getCharString() for name in order}, {})
    font.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2(fsType=embedding)
    font.setupPost()
    font.save(file := BytesIO())
    return file.getvalue()


def test_a_font_is_added_and_removed_on_the_settings_page(agency, rival):
    owner, font = visitor(agency.owner), font_of("日本")
    form = {"name": "Quay", "colour": "#112233", "accent": "#445566"}

    saved = owner.post(
        "/settings/brand/", form | {"font": SimpleUploadedFile("Mincho.otf", font)}, follow=True
    )
    assert "In use: Mincho.otf" in words(saved)
    assert (content_of(agency.id, "font"), content_of(rival.id, "font")) == (font, b"")

    assert "In use" not in words(owner.post("/settings/brand/files/font/remove/", follow=True))
    assert content_of(agency.id, "font") == b""


def test_the_api_takes_a_file_as_multipart_or_in_base64(agency):
    api, first, second = Api(agency.owner), font_of("日"), font_of("日本")
    form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("Mincho.otf", first)})

    assert (
        api.send("PUT", "brand/files/font/", form, content_type=MULTIPART_CONTENT).json()["name"]
        == "Mincho.otf"
    )
    api.send("PUT", "brand/files/font/", {"file": b64encode(second).decode(), "name": "Gothic"})

    (listed,) = api.get("brand/files/")["results"]
    assert (listed["kind"], listed["name"], listed["size_bytes"]) == ("font", "Gothic", len(second))
    api.delete("brand/files/poster/", 404)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not a font", "damaged"),
        (font_of("日")[:200], "damaged"),
        (font_of("日", embedding=2), "does not allow"),
        (font_of("日") + bytes(25 * 2**20), "at most 25 MB"),
    ],
    ids=["text", "cut off", "restricted", "heavy"],
)
def test_a_bad_font_is_refused_with_its_cause(agency, content, cause):
    form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("a.otf", content)})
    reply = Api(agency.owner).send("PUT", "brand/files/font/", form, content_type=MULTIPART_CONTENT)
    assert cause in expect(reply, 400)["message"]
