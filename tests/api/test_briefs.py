import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.cast import BRIEF


def test_a_posted_brief_can_be_read_back(api, agency):
    body = {"title": "Bikes", "text": BRIEF, "client": "douro wheels", "budget": "EUR 280k", "market": None}
    posted = api.post("briefs/", body, 201)

    assert api.get(f"briefs/{posted['id']}/") == posted
    assert posted["text"] == f"{BRIEF}\n\nBudget: EUR 280k"
    assert (posted["title"], posted["settled"]) == ("Bikes", {"budget": "EUR 280k"})
    assert posted["client"] == {"id": str(agency.client.id), "name": "Douro Wheels"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_file_is_read_as_its_author_saved_it(api, encoding):
    text = "Average order value is €64.90,\r\nwhich leaves little room."
    file = SimpleUploadedFile("brief.txt", text.encode(encoding))

    posted = api.upload("briefs/", {"file": file, "market": "Porto"})

    assert posted["text"] == text.replace("\r", "") + "\n\nMarket: Porto"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "damaged"),
        (bytes(range(256)), "binary"),
        (b"a" * 3_000_000, "too large"),
    ],
    ids=["empty", "pdf", "binary", "huge"],
)
def test_a_file_that_is_no_brief_is_refused_by_name(api, content, cause):
    error = api.upload("briefs/", {"file": SimpleUploadedFile("mine.txt", content)}, 400)

    assert "mine.txt" in error["message"]
    assert cause in error["message"]


def test_a_brief_is_text_files_points_or_a_mixture_but_never_nothing(api):
    assert "is empty" in api.post("briefs/", {"title": "Bikes"}, 400)["message"]
    files = [SimpleUploadedFile(name, f"Words of {name}".encode()) for name in ("a.txt", "b.md")]
    mixed = api.upload("briefs/", {"text": BRIEF, "file": files})
    assert mixed["text"] == f"{BRIEF}\n\n[File: a.txt]\nWords of a.txt\n\n[File: b.md]\nWords of b.md"
    more = {"file": SimpleUploadedFile("c.txt", b"Later words"), "based_on": 1}
    assert api.upload(f"briefs/{mixed['id']}/versions/", more)["text"].startswith(mixed["text"])
    typed = api.post("briefs/", {"product": "E-bikes", "market": "Porto"}, 201)
    assert (typed["title"], typed["text"]) == ("E-bikes, Porto", "Market: Porto\nProduct: E-bikes")
    assert [brief["id"] for brief in api.all_of("briefs/?title=e-bikes, porto")] == [typed["id"]]


def test_a_refusal_leaves_neither_brief_nor_client_behind(api):
    error = api.post("briefs/", {"text": BRIEF, "client": "Newcomer", "budget": "350,000"}, 400)

    assert "names no currency" in error["message"]
    assert api.all_of("briefs/") == []
    assert "Newcomer" not in [client["name"] for client in api.all_of("clients/")]
