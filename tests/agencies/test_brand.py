import random
from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.branding.brands import brand_of
from accounts.branding.colours import DARK_GROUND, LIGHT_GROUND, contrast, readable_on, text_on
from accounts.branding.logos import LARGEST_BYTES, redrawn
from accounts.errors import Refused
from tests.api.calling import Api, expect
from tests.web.visiting import SCRIPT, visitor, words


def picture(kind="PNG", size=(60, 20), mode="RGB", **options):
    Image.new(mode, size).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def test_contrast_is_wcags():
    assert round(contrast("#000000", "#ffffff"), 2) == 21
    assert round(contrast("#767676", "#ffffff"), 2) == 4.54


def test_text_on_any_colour_and_in_any_colour_can_be_read():
    chance = random.Random(6)
    for colour in ["#ffffff", "#000000", "#777777", *(f"#{chance.randrange(2**24):06x}" for _ in range(200))]:
        assert contrast(text_on(colour), colour) >= 4.5
        assert all(contrast(readable_on(g, colour), g) >= 4.5 for g in (LIGHT_GROUND, DARK_GROUND))
    assert readable_on(LIGHT_GROUND, "#1f5a78") == "#1f5a78"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_logo_is_shrunk_and_keeps_nothing_but_its_picture(kind):
    exif = Image.Exif()
    exif[0x013B] = "The designer's name"
    kept = redrawn(picture(kind, (1920, 320), exif=exif) + SCRIPT.encode())
    assert (Image.open(BytesIO(kept)).format, Image.open(BytesIO(kept)).size) == ("PNG", (960, 160))
    assert b"designer" not in kept
    assert b"script" not in kept


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG"),
        (picture("GIF"), "not a PNG"),
        (picture()[:50], "damaged"),
        (b"", "damaged"),
        (picture() + bytes(LARGEST_BYTES), "at most 1 MB"),
        (picture(size=(5000, 5000), mode="1"), "too many pixels"),
    ],
    ids=["svg", "gif", "cut off", "empty", "heavy", "vast"],
)
def test_a_bad_logo_is_refused_with_its_cause(upload, cause):
    with pytest.raises(Refused, match=cause):
        redrawn(upload)


def test_the_brand_reaches_the_agencys_clients_and_no_other_agency(agency, rival):
    owner, form = visitor(agency.owner), {"name": SCRIPT, "colour": "#FE0", "accent": "#003366"}
    saved = owner.post(
        "/settings/brand/", form | {"logo": SimpleUploadedFile("a.png", picture())}, follow=True
    )
    assert "Remove the logo" in words(saved)
    assert SCRIPT not in saved.text

    with agency.client_user.tenant():
        brand = brand_of(agency.id)
    client, stranger = visitor(agency.client_user), visitor(rival.owner)
    assert (brand.name, client.get(brand.logo_address)["Content-Type"]) == (SCRIPT, "image/png")
    assert "--brand: #ffee00;\n  --on-brand: #000000;" in client.get(brand.stylesheet_address).text
    assert stranger.get(brand.logo_address).status_code == 404
    assert "#ffee00" not in stranger.get(brand.stylesheet_address).text

    refused = owner.post("/settings/brand/", form | {"name": "Other", "accent": "red;}body{display:none"})
    assert "is not a colour" in words(refused, 400)
    assert brand_of(agency.id) == brand
    owner.post("/settings/brand/logo/remove/")
    assert not brand_of(agency.id).has_logo


def test_the_api_sets_it_for_a_manager(agency):
    owner, planner, logo = Api(agency.owner), Api(agency.planner), {"image": b64encode(picture()).decode()}
    expect(planner.send("PATCH", "brand/", {"name": "Mine"}), 403)
    expect(planner.send("PUT", "brand/logo/", logo), 403)
    expect(owner.send("PUT", "brand/logo/", {"image": "nöt base64"}), 400)
    expect(owner.send("PUT", "brand/logo/", logo), 200)
    expect(owner.send("PATCH", "brand/", {"name": "Quay", "accent": "036"}), 200)
    assert planner.get("brand/") == {
        "name": "Quay",
        "colour": "#1f1d19",
        "accent": "#003366",
        "has_logo": True,
    }
    assert planner.send("GET", "brand/logo/").content.startswith(b"\x89PNG")
    owner.delete("brand/logo/")
    planner.get("brand/logo/", 404)
