"""A client's brief, from sending it to the run that waits for their answer."""

from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from briefs.actions import add_brief, start_run
from briefs.extraction import start_extraction
from briefs.versions import revise_brief
from runs.actions import stop_run
from runs.models import Run
from tests.api.calling import Api
from tests.cast import QUICK, drive
from tests.portal.sharing import told
from tests.web.visiting import visitor, words

NO_BUDGET = "Launching 900 rental e-bikes in Porto, we want 12,000 subscribers by autumn."


@pytest.fixture
def customer(agency):
    return visitor(agency.client_user)


@pytest.fixture
def sent(customer):
    """Its page."""
    return customer.post("/portal/briefs/new/", {"text": NO_BUDGET, "title": "Bikes"}).url


def as_planner(agency, action, page, *arguments):
    with agency.planner.tenant():
        return action(agency.planner, UUID(page.split("/")[-2]), *arguments)


def statuses(agency):
    with agency.owner.tenant():
        return list(Run.objects.values_list("status", flat=True))


def test_sending_a_brief_tells_staff_and_starts_nothing(agency, customer, sent):
    page = customer.get(sent)
    assert "Received." in words(page)
    assert NO_BUDGET in words(page)
    assert agency.name in words(page)
    assert "Obelus" not in page.text
    assert told(agency.planner) == ["Douro Wheels sent a brief. Bikes"]
    assert statuses(agency) == []
    assert "Choose a file" in words(customer.post("/portal/briefs/new/"), 400)


def test_a_file_that_cannot_be_read_says_why_and_keeps_what_was_typed(customer):
    body = {"uploads": SimpleUploadedFile("brief.pdf", b""), "text": NO_BUDGET}
    page = words(customer.post("/portal/briefs/new/", body), 400)
    assert "brief.pdf" in page
    assert "empty" in page
    assert NO_BUDGET in page


def test_the_agencys_drafts_and_other_clients_briefs_are_hidden(agency, customer, sent):
    with agency.planner.tenant():
        draft = add_brief(agency.planner, "Pitch them something dearer", client=agency.client)
    as_planner(agency, revise_brief, sent, "They are hard work", {"audience": "Misers"})
    assert customer.get(f"/portal/briefs/{draft.id}/").status_code == 404
    assert "dearer" not in words(customer.get("/portal/"))
    page = words(customer.get(sent))
    assert "hard work" not in page
    assert "Misers" not in page
    other = visitor(agency.add("client", agency.other_client))
    assert other.get(sent).status_code == other.post(sent, {"market": "Braga"}).status_code == 404
    assert "Bikes" not in words(other.get("/portal/"))


def test_answering_what_is_missing(agency, customer, sent):
    drive(as_planner(agency, start_extraction, sent))
    page = customer.get(sent)
    assert "Needs your answer" in words(page)
    assert "budget" in [field.name for field in page.context["missing"]]
    assert "names no currency" in words(customer.post(sent, {"budget": "350,000"}), 400)
    page = customer.post(sent, {"budget": "EUR 350k"}, follow=True)
    assert "EUR 350k" in words(page)
    assert 'name="budget"' not in page.text
    assert statuses(agency) == ["done"]


def test_a_runs_question_reaches_the_client_and_the_run_only_through_staff(agency, customer, sent):
    run = as_planner(agency, start_run, sent, "strategy", QUICK)
    api, questions = Api(agency.planner), f"runs/{run.id}/client-questions/"
    assert "not waiting" in api.post(questions, {}, 400)["message"]
    drive(run)
    assert "In progress." in words(customer.get(sent))
    assert "gives no budget" not in words(customer.get(sent))

    answer = f"/portal/questions/{api.post(questions, {}, 201)['id']}/"
    assert "already been passed on" in api.post(questions, {}, 400)["message"]
    assert "gives no budget" in words(customer.get(sent))
    assert "has a question for you" in told(agency.client_user)[0]
    assert visitor(agency.add("client", agency.other_client)).post(answer).status_code == 404
    assert "names no amount" in words(customer.post(answer, {"answer": "Plenty"}), 400)
    assert customer.post(answer, {"answer": "EUR 350k"}).url == sent
    assert "already been answered" in words(customer.post(answer, {"answer": "EUR 1k"}), 400)
    assert statuses(agency) == ["waiting"]
    assert api.all_of(questions)[0]["answer"] == "EUR 350k"
    assert "Give this answer" in words(visitor(agency.planner).get(f"/runs/{run.id}/client/"))


def test_a_question_lapses_when_its_run_stops_waiting(agency, customer):
    run = agency.start(NO_BUDGET, client=agency.client, title="Bikes")
    drive(run)
    tab, page = f"/runs/{run.id}/client/", f"/portal/briefs/{run.brief_version.brief_id}/"
    asked = visitor(agency.planner).post(tab + "question/", {"question": "What can you spend?"}, follow=True)
    assert "What can you spend?" in words(customer.get(page))
    assert "12,000" not in words(customer.get(page))  # staff wrote this brief
    with agency.planner.tenant():
        stop_run(agency.planner, run.id)
    late = customer.post(f"/portal/questions/{asked.context['questions'][0].pk}/", {"answer": "EUR 5k"})
    assert "no longer needs" in words(late, 400)
    assert statuses(agency) == ["stopped"]
