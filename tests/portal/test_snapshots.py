"""What a published document holds, and what it does not."""

import re

import pytest

from debates.models import Turn
from portal.snapshots import Snapshot
from provenance.facts import add_rate
from reviews.queue.actions import decide
from runs.formats import formats
from runs.models import Call
from tests.debates import councils
from tests.debates.test_evaluate import CAMPAIGN, SMALL
from tests.debates.test_ideate import BRIEF as IDEAS
from tests.debates.test_ideate import SEATS
from tests.portal.sharing import UNCLEARED, Sharing
from tests.reviews.conftest import vetoed  # noqa: F401  # a fixture
from tests.web.visiting import text_of, words

TOPIC = "Cities should ban cars."
RUNS = {
    "evaluate": (CAMPAIGN, SMALL),
    "ideate": (IDEAS, {"rounds": 2, "roster": SEATS}),
    "council": (councils.BRIEF, councils.LEAN),
    "judged": (TOPIC, {"rounds": 1, "advocate": False, "baseline": True}),
    "panel": (TOPIC, {"depth": "quick"}),
}


@pytest.mark.parametrize("kind", formats())
def test_it_holds_no_cost_model_or_turn(kind, request):
    if kind in RUNS:
        agency = request.getfixturevalue("agency")
        work = Sharing(agency, agency.run(*RUNS[kind], kind, client=agency.client).run.id)
    else:
        work = request.getfixturevalue(kind)
    work.publish()
    whole, page = work.markdown, work.client.get(work.path)
    shown = "\n".join([words(page), work.downloaded(), work.publication.snapshot])
    with work.agency.owner.tenant():
        models = set(Call.objects.filter(run=work.id).values_list("model", flat=True))
        assert Turn.objects.filter(run=work.id).exists() == (kind != "campaign")

    assert any(model in whole for model in models)
    assert [model for model in models if model in shown] == []
    others = (shown + page.text).replace(page.context_data["member"].user.email, "")  # the reader's own
    assert not re.search(r"\$\d|cost_usd|tokens|Obelus|@example\.com|/runs/|audit flag", others)
    turns = [t for t in work.json["turns"] if (kind, t["seat"]) != ("council", "judge")]  # that is the ruling
    said = [turn[part] for turn in turns for part in ("reasoning", "challenge") if turn[part]]
    assert kind not in ("judged", "panel") or any(passage in whole for passage in said)
    assert [passage for passage in said if passage in shown] == []
    assert "<cite" not in page.text
    assert len(work.downloaded()) > 1_000

    snapshot = Snapshot.model_validate_json(work.publication.snapshot)
    assert set(re.findall(r"[†‡§¶]([A-Z]\d+)", work.downloaded())) <= snapshot.cards.keys()
    assert ("Simulated: no model wrote this" in words(page)) == work.json["simulated"]


def test_figures_keep_their_marks_and_lead_to_the_register(published):
    edition = published.agency.edition(published.id)
    page = published.client.get(published.path).text
    for headline in edition.document.headlines:
        assert edition.sheet.marked(headline.value.figure) in published.downloaded()
    led_to = set(re.findall(r'href="#(entry-\w+)"', page))
    assert led_to
    assert led_to <= set(re.findall(r'id="(entry-\w+)"', page))
    assert "How to read the figures" in text_of(page)
    assert "Unresolved dissent" in published.markdown
    assert "Unresolved dissent" not in page


def test_an_uncleared_claim_is_left_out_of_a_campaigns_internal_sections(campaign):
    campaign.publish()
    assert UNCLEARED in campaign.markdown
    assert "longest-lasting" not in campaign.publication.snapshot
    assert "Trying the Hushwell mattress" in campaign.downloaded()


def test_a_veto_is_left_out_and_deciding_on_it_outdates_the_publication(vetoed):  # noqa: F811
    agency, work = vetoed.agency, Sharing(vetoed.agency, vetoed.id)
    work.publish()
    assert "Vetoed" in work.markdown
    assert "Vetoed" not in work.downloaded()
    with agency.owner.tenant():
        decide(agency.owner, work.items(kind="veto")[0].pk, outcome="uphold", reason="It stands")
    assert not work.is_approved
    assert "is updating" in words(work.client.get(work.path))


def test_a_correction_does_not_name_its_author(strategy):
    strategy.correct(strategy.passage(""), "Bikes for 4,321 commuters")
    strategy.publish()
    assert "@example.com" in strategy.markdown
    assert "4,321‡S" in strategy.downloaded()
    assert "@example.com" not in strategy.publication.snapshot


def test_the_agencys_rate_card_stays_its_own(agency):
    with agency.planner.tenant():
        add_rate(agency.planner, agency.client, "A poster site in Braga", "EUR 417", "Our private deal")
    work = Sharing.council(agency, client=agency.client)
    work.publish()
    assert "Our private deal" in work.markdown
    assert "Our private deal" not in work.publication.snapshot
