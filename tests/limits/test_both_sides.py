"""Each limit that the page states, met exactly and then passed by one, through the API."""

import json
import socket
from base64 import b64encode
from functools import cache, partial
from io import BytesIO
from ipaddress import ip_network
from math import isqrt
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.agencies.test_brand import picture
from tests.agencies.test_brand_files import font_of
from tests.agencies.test_slide_templates import template
from tests.api.calling import ROOT, Api
from tests.api.fuzzing import rolled_back
from tests.briefs.documents import pdf
from tests.cast import BRIEF, Agency
from tests.limits.stated import stated
from tests.saved.test_saving import altered

RATE = {"statement": "Cost per click", "value": "EUR 1", "source": "Invoices"}
SEAT = {"name": "Retailer", "mandate": "You speak for the shops."}
MB = 2**20


class Door:
    """An owner with a brief, a run that waits its turn, and a published strategy."""

    def __init__(self):
        self.agency = Agency("Limits")
        self.api = api = Api(self.agency.owner)
        self.client = f"clients/{self.agency.client.id}/"
        self.brief = api.post("briefs/", {"text": BRIEF}, 201)["id"]
        self.queued = f"runs/{self.start().json()['id']}/"
        api.post(f"{self.queued}stop/")
        self.done = f"runs/{self.agency.run(client=self.agency.client).run.id}/"
        version = {"version": api.get(f"{self.done}approval/")["version"]}
        api.post(f"{self.done}approval/", version, 201)
        api.post(f"{self.done}publication/", version, 201)

    def send(self, method, path, body, **headers):
        """Not checked against the schema, which is slow, and is done elsewhere."""
        content = body if isinstance(body, str) else json.dumps(body)
        return self.api.client.generic(method, ROOT + path, content, "application/json", headers=headers)

    def post(self, path, **body):
        return self.send("POST", path, body)

    def start(self, **options):
        return self.post("runs/", brief=self.brief, **options)

    def upload(self, *contents):
        files = [SimpleUploadedFile("brief", content) for content in contents]
        return self.api.client.post(f"{ROOT}briefs/", {"file": files})

    def brand(self, kind, content):
        form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(kind, content)})
        return self.api.client.generic("PUT", f"{ROOT}brand/files/{kind}/", form, MULTIPART_CONTENT)

    def load(self, content):
        return self.api.client.post(f"{ROOT}runs/load/", {"file": SimpleUploadedFile("run", content)})

    def hook(self, length=40, **body):
        return self.post("webhooks/", url=self.receiver.ljust(length, "a"), **body)


def last_of(count, send):
    return [send(number) for number in range(count)][-1]


def padded_pdf(size):
    """A comment before the trailer's last lines moves no offset."""
    body, mark, end = pdf(BRIEF).rpartition(b"startxref")
    return body + b"%".ljust(size - len(body + mark + end) - 1, b"a") + b"\n" + mark + end


def padded_template(*, size=0, unpacked=0, parts=0):
    with ZipFile(file := BytesIO(template()), "a") as deck:
        for number in range(parts - len(deck.namelist())):
            deck.writestr(str(number), "")
        if unpacked:
            room = unpacked - sum(part.file_size for part in deck.infolist())
            deck.writestr("padding", bytes(room), ZIP_DEFLATED, 1)
    return file.getvalue().rjust(size, b"\0")  # a zip is read from its end


def with_people(count):
    def name_more(saved):
        saved["people"] |= {str(k): f"{k}@example.com" for k in range(count - len(saved["people"]))}

    return altered(name_more)


def fields(door, count):
    return door.api.client.get(f"{ROOT}briefs/?" + "&".join(["limit=1"] * count))


CASES = {
    "LONGEST_BRIEF": lambda d, n: d.post("briefs/", text="a" * n),
    "MOST_FIGURES": lambda d, n: d.post("briefs/", text="€7\n" * n),
    "LONGEST_TITLE": lambda d, n: d.post("briefs/", text=BRIEF, title="a" * n),
    "MOST_FILES": lambda d, n: d.upload(*[b"Words"] * n),
    "LARGEST_UPLOAD_BYTES": lambda d, n: d.upload(padded_pdf(n)),
    "LARGEST_TOTAL_BYTES": lambda d, n: d.upload(padded_pdf(25 * MB), padded_pdf(n - 25 * MB - 5), b"Words"),
    "LARGEST_FILE_BYTES": lambda d, n: d.upload(b"Words".ljust(n)),
    "MOST_PERSONAS": lambda d, n: d.start(
        format="panel", personas=[f"Ana {'a' * k}: a nurse" for k in range(n)]
    ),
    "LONGEST_PERSONA": lambda d, n: d.start(format="panel", personas=["a" * n]),
    "rounds.ROUNDS": lambda d, n: d.start(rounds=n),
    "council.format.ROUNDS": lambda d, n: d.start(format="council", rounds=n),
    "judged.format.ROUNDS": lambda d, n: d.start(format="judged", rounds=n),
    "LONGEST_SETTLEMENT": lambda d, n: d.post("briefs/", market="a" * n),
    "debates.actions.LONGEST_SOURCE": lambda d, n: d.post(
        f"{d.queued}remarks/", text="It rains.", kind="fact", source="a" * n
    ),
    "LONGEST_PASSAGE": lambda d, n: d.post(f"{d.done}passages/title/", text="a" * n, revision=1),
    "LONGEST_SCENARIO_NAME": lambda d, n: d.post(f"{d.done}whatif/", values={"A1": 7}, name="a" * n),
    "HIGHEST_LIMIT_USD": lambda d, n: d.send("PATCH", "limits/", {"month_limit_usd": n}),
    "NAME_LENGTH": lambda d, n: d.post("clients/", name="a" * n),
    "LONGEST_ADDRESS": lambda d, n: d.post("invitations/", email="@example.com".rjust(n, "a"), role="viewer"),
    "LONGEST_NOTES": lambda d, n: d.send("PATCH", d.client, {"notes": "a" * n}),
    "MOST_PHRASES": lambda d, n: d.send(
        "PATCH", d.client, {"banned_phrases": [f"ban {k}" for k in range(n)]}
    ),
    "LONGEST_PHRASE": lambda d, n: d.send("PATCH", d.client, {"banned_phrases": ["a" * n]}),
    "MOST_FACTS": lambda d, n: d.send(
        "POST", f"{d.client}facts/", [RATE | {"statement": uuid4().hex} for _ in range(n)]
    ),
    "LONGEST_TEXT": lambda d, n: d.post(f"{d.client}facts/", **RATE | {"statement": "a" * n}),
    "seats.LONGEST_NAME": lambda d, n: d.post("seats/", **SEAT | {"name": "a" * n}),
    "LONGEST_MANDATE": lambda d, n: d.post("seats/", **SEAT | {"mandate": "a" * n}),
    "LONGEST_MODEL": lambda d, n: d.post("seats/", **SEAT, model="local:".ljust(n, "a")),
    "LONGEST_ROSTER_NAME": lambda d, n: d.post("rosters/", name="a" * n),
    "LONGEST_COMMENT": lambda d, n: d.post(f"{d.done}comments/", text="a" * n),
    "MOST_DAYS": lambda d, n: d.post(f"{d.done}share-links/", days=n),
    "links.LONGEST_NAME": lambda d, n: d.post(f"{d.done}share-links/", name="a" * n),
    "MOST_WEBHOOKS": lambda d, n: last_of(n, lambda _: d.hook()),
    "MOST_EVENTS": lambda d, n: d.hook(events=["run"] * n),
    "LONGEST_URL": Door.hook,
    "logos.LARGEST_BYTES": lambda d, n: d.send(
        "PUT", "brand/logo/", {"image": b64encode(picture().ljust(n, b"\0")).decode()}
    ),
    "font.largest_bytes": lambda d, n: d.brand("font", font_of("日本").ljust(n, b"\0")),
    "template.largest_bytes": lambda d, n: d.brand("template", padded_template(size=n)),
    "LARGEST_UNPACKED_MEGABYTES": lambda d, n: d.brand("template", padded_template(unpacked=n * MB)),
    "MOST_PARTS": lambda d, n: d.brand("template", padded_template(parts=n)),
    "MOST_CLIENTS": lambda d, n: d.send(
        "PATCH", f"members/{d.agency.viewer.member_id}/", {"only_clients": [str(d.agency.client.id)] * n}
    ),
    "MOST_PEOPLE": lambda d, n: d.load(with_people(n)),
    "DATA_UPLOAD_MAX_MEMORY_SIZE": lambda d, n: d.send("POST", "clients/", '{"name": "A"}'.ljust(n)),
    "DATA_UPLOAD_MAX_NUMBER_FIELDS": fields,
    "LONGEST_VALUE": lambda d, n: d.post(f"{d.done}whatif/", values={"A1": "7".ljust(n)}),
    "LONGEST_IDEMPOTENCY_KEY": lambda d, n: d.send(
        "POST", "runs/", {"brief": d.brief}, **{"Idempotency-Key": "a" * n}
    ),
    "LONGEST_QUERY": lambda d, n: d.send("GET", f"search/?q={'a' * n}", ""),
    "LAST_PAGE": lambda d, n: d.send("GET", f"search/?q=porto&page={n}", ""),
}


@pytest.fixture
def door(database, settings, made=cache(Door)):  # noqa: B008 (one for the module)
    """Nothing is committed, so no run starts and no webhook is sent."""
    settings.OBELUS_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    with socket.create_server(("127.0.0.1", 0)) as receiver:
        made().receiver = f"http://127.0.0.1:{receiver.getsockname()[1]}/"
        yield made()


@pytest.mark.parametrize("name", CASES)
def test_the_limit_is_accepted_and_one_more_is_refused_by_name(door, name):
    limit, send = stated(name), partial(CASES[name], door)
    with rolled_back():
        at = send(limit)
    with rolled_back():
        past = send(limit + 1)

    assert at.status_code < 300, at.text[:300]
    assert past.status_code in (400, 413), past.text[:300]
    message = past.json()["error"]["message"].replace(",", "")
    assert str(limit) in message or f"{limit // MB} MB" in message, message


def test_json_is_read_to_its_deepest_level_and_no_further(door):
    def refusal(levels):
        return door.send("POST", "clients/", "[" * levels + "]" * levels).json()["error"]["message"]

    assert "must be a JSON object" in refusal(stated("bodies.DEEPEST"))
    assert f"nested too deeply: the limit is {stated('bodies.DEEPEST')}" in refusal(
        stated("bodies.DEEPEST") + 1
    )


def test_a_logo_may_have_its_most_pixels_and_no_more(door):
    def status(size):
        with rolled_back():
            image = b64encode(picture(size=size, mode="1")).decode()
            return door.send("PUT", "brand/logo/", {"image": image}).status_code

    side = isqrt(stated("MOST_PIXELS"))
    assert (status((side, side)), status((side, side + 1))) == (200, 400)


def test_a_file_name_that_is_shortened_shows_it(door):
    with rolled_back():
        brief = door.api.upload("briefs/", {"file": SimpleUploadedFile("a" * 240 + ".txt", b"Words")})
        (file,) = door.api.all_of(f"briefs/{brief['id']}/files/")

    assert file["name"] == "…" + "a" * 195 + ".txt"
