"""The press kit, the design brief and the list for legal, in every file type that there is."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from html import unescape
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.utils import timezone
from pypdf import PdfReader

from accounts.errors import Refused
from accounts.models import AuditEntry
from departments.actions import clear_claim, decide_point, withdraw_clearance
from exports.document import Paragraph
from exports.files import TYPES, export
from exports.markdown import to_markdown
from exports.parts import part_of
from prose.segments import Cite, Prose
from tests.api.calling import Api
from tests.departments.campaigns import SMALL_PRINT, Campaign, changed
from tests.departments.packages import CLEARANCE, CONDITION, DULL, INVENTED, misbehave, shared_held
from tests.exports.conftest import finished_run
from tests.web.visiting import address, visitor, words

EMBEDDED = re.compile(r"base64,[\w+/=]+")  # a font holds any short string somewhere
MARK = re.compile(r"[†‡§¶][ADSF]\d")
LINE = re.compile(r"\| T\d+ \|")  # public copy, in the internal work of Concept
NOTE = "Play down the recall."


@pytest.fixture
def held(database):
    return shared_held()


def all_text_in(content):
    """What a reader sees, and what a curious one could dig out: metadata, notes, names and hidden sheets."""
    if content.startswith(b"%PDF"):
        pdf = PdfReader(BytesIO(content))
        found = [pdf.metadata, pdf.outline, pdf.attachments, *(page.extract_text() for page in pdf.pages)]
        return " ".join(" ".join(map(str, found)).split())
    if is_zipfile(BytesIO(content)):
        archive = ZipFile(BytesIO(content))
        texts = [name for name in archive.namelist() if name.endswith((".xml", ".rels", ".md", ".txt"))]
        return " ".join([*archive.namelist(), *(all_text_in(archive.read(name)) for name in texts)])
    source = EMBEDDED.sub("", content.decode())
    return " ".join(unescape(f"{source} {re.sub('<[^>]+>', '', source)}").split())


def file_of(campaign, file_type, part):
    actor = campaign.agency.viewer
    with actor.tenant():
        return export(actor, campaign.agency.edition(campaign.id), file_type, part)


def secrets_of(campaign):
    """From the run's own registers, and not only those that the test planted."""
    run, claims = campaign.json, campaign.json["claims"]
    internal = (a["body"] for a in campaign.artifacts.values() if not a["public"])
    passages = {
        line.strip("-*#> ") for body in internal for line in body.splitlines() if not LINE.match(line)
    }
    return [
        *("240,000", "4,000 mattresses", "43%", "GBP 799", "longest-lasting", "Withheld", "HELD"),
        *(NOTE, SMALL_PRINT, INVENTED, CONDITION, "Sleep on it", CLEARANCE["evidence"], "Substantiation"),
        *(run["id"][:8], run["brief"], "cost_usd", "input_tokens", "How to read the figures"),
        *{call["model"] for call in run["calls"]},
        *(claim["clearance"]["by"] for claim in claims if claim["clearance"]),
        *(claim[field] for claim in claims for field in ("text", "evidence_needed", "signatory")),
        *(entry[field] for entry in run["assumptions"] for field in ("statement", "basis")),
        *(passage for passage in passages if len(passage) > 40 and passage not in campaign.public),
    ]


def test_the_press_kit_follows_todays_standing_and_holds_nothing_else(agency, simulator, monkeypatch):
    misbehave(simulator)
    simulator.rewrite("comms.drafter.1.head", changed(to_supply=[NOTE]))
    campaign = Campaign.run(agency)
    claim, tomorrow = campaign.claim("laboratory")["id"], timezone.localdate() + timedelta(days=1)
    campaign = campaign.after(clear_claim, claim, **CLEARANCE, expires_on=tomorrow)
    campaign = campaign.after(decide_point, "R2", reason="It is dull")
    with pytest.raises(Refused, match="until this package's conditions are signed off: R3"):
        file_of(campaign, "md", "press-kit")
    campaign = campaign.after(decide_point, "R3", reason="She has read it")
    secrets = secrets_of(campaign)
    assert len(secrets) > 100
    assert "Pitch: local news" in campaign.markdown
    secrets.append("Pitch: ")  # each is for one desk alone
    assert campaign.artifacts["reviewer"]["body"].count("Approved")

    for file_type in TYPES:
        file = file_of(campaign, file_type, "press-kit")
        text = f"{file.name} {all_text_in(file.content)}"
        assert [secret for secret in secrets if secret in text] == [], file_type
        assert not MARK.search(text), file_type
        assert not re.search(r"\[[KLTVR]\d+\\?\]", text), file_type
        assert all(said in text for said in (CLEARANCE["wording"], "Simulated: no model")), file_type
    assert CLEARANCE["evidence"] in file_of(campaign, "md", "substantiation").content.decode()

    with monkeypatch.context() as later, pytest.raises(Refused, match=r"is held.*R1"):  # noqa: PT012
        later.setattr(timezone, "localdate", lambda: tomorrow + timedelta(days=1))
        file_of(campaign, "md", "press-kit")
    campaign = campaign.after(decide_point, "R1", reason="Leave it out if the letter lapses")
    campaign = campaign.after(withdraw_clearance, claim, reason="It was retracted")
    assert not re.search("Bedtest|laboratory", file_of(campaign, "md", "press-kit").content.decode())


def test_every_door_says_why_a_held_package_has_no_press_kit(held, obelus):
    why = "This package is held, so it has no public press kit. Close its open points first: R1, R2, R3."
    options = ("--as", "md", "--agency", held.agency.id, "--part")
    assert why in words(visitor(held.agency.viewer).get(address(held, "export/md/?part=press-kit")), 400)
    assert why in str(Api(held.agency.viewer).get(f"runs/{held.id}/export/json/?part=press-kit", 400))
    assert why in obelus("export", held.id, *options, "press-kit", status=2, as_agency=False).err
    unknown = obelus("export", held.id, *options, "budget", status=2, as_agency=False)
    assert "no part 'budget'. Choose from: design-brief, press-kit, substantiation" in unknown.err


def test_the_design_brief_stands_alone_with_its_labels_and_is_audited(held):
    response = visitor(held.agency.viewer).get(address(held, "export/md/?part=design-brief&budget=300k"))
    assert "held-bring-your-doubts-design-brief.md" in response["Content-Disposition"]
    assert all(
        said in response.text for said in ("is held", "Simulated", "## The lines to set", "## Palette")
    )
    assert [secret for secret in secrets_of(held) if secret in response.text] == ["HELD"]
    assert "What-if" not in response.text
    with held.agency.owner.tenant():
        entry = AuditEntry.objects.filter(action="run.exported.md").latest("pk")
    assert (entry.subject, entry.details) == (str(held.id), {"part": "design-brief"})


def test_legal_gets_each_claim_with_its_places_evidence_and_signatory(held):
    sent = Api(held.agency.viewer).get(f"runs/{held.id}/export/json/?part=substantiation")
    table = next(block for block in sent["sections"][0]["blocks"] if block["kind"] == "table")
    rows = {row[0]: dict(zip(table["headers"], row, strict=True)) for row in table["rows"]}
    assert list(rows) == [claim["id"] for claim in held.json["claims"]]
    claim = held.claim("laboratory")
    row = rows[claim["id"]]
    assert (row["Would appear in"], row["Who must sign"]) == ("Press kit", claim["signatory"])
    assert re.fullmatch(r"Copy \(L\d+.*\)\nPress kit.*\nDesign brief.*", rows["K1"]["Would appear in"])
    assert claim["evidence_needed"] in row["Evidence needed"]
    assert "is held" in sent["notices"][0]
    assert "240,000" not in json.dumps(sent)


def test_the_zip_has_the_whole_each_section_and_the_parts_that_exist(held):
    archive = ZipFile(BytesIO(file_of(held, "zip", "").content))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert files["campaign.md"] == held.markdown
    assert {"sections/05-copy.md", "design-brief.md", "substantiation.md"} < files.keys()
    assert "press-kit.md" not in files
    assert all("is held" in text for text in files.values())


def test_a_held_packages_json_has_none_of_the_reviewers_approving_words(held):
    assert "Approved" not in json.dumps(held.json)
    assert DULL in json.dumps(held.json["reviews"])


def test_a_marked_figure_in_a_claim_brings_its_assumption_to_legal_and_no_other(held):
    cited, *others = held.json["assumptions"]
    document = held.edition.document.model_copy(deep=True)
    claims = next(section for section in document.sections if section.key == "claims")
    claims.blocks.append(Paragraph(text=Prose.of("It rests on ", Cite(figure=cited["id"]))))
    listed = to_markdown(part_of(replace(held.edition, document=document), "substantiation"))
    assert all(said in listed for said in (f"‡{cited['id']}", cited["statement"], "How to read the figures"))
    assert [entry["statement"] in listed for entry in others] == [False] * max(len(others), 1)


def test_the_shipped_example_can_be_signed_off_and_its_parts_say_who_wrote_them(database):
    """It was stored by earlier code, with fewer phrases than its document now needs."""
    agency, edition = finished_run.__wrapped__("campaign")  # a copy of its own, to change
    with agency.owner.tenant():
        for point in edition.result["open_points"]:
            decide_point(agency.owner, edition.run.id, point["id"], reason="Read")
    press_kit = to_markdown(part_of(agency.edition(edition.run.id), "press-kit"))
    assert "model-written" in press_kit
    assert not re.search("longest-lasting|GBP 890|1987", press_kit)
