"""Comments, decisions and confirmed assumptions."""

from provenance.facts import facts_in_force
from tests.portal.sharing import told
from tests.web.visiting import SCRIPT, visitor, words


def test_a_comment_and_its_reply(published):
    agency, address = published.agency, published.path + "comments/"
    assert "required" in words(published.client.post(address, {"text": " "}), 400)
    assert "at most 4,000" in words(published.client.post(address, {"text": "a" * 4_001}), 400)
    published.client.post(address, {"text": SCRIPT})
    assert told(agency.planner)[0] == "Douro Wheels commented. Strategy"

    reply = published.tab + "comments/"
    assert visitor(agency.viewer).post(reply, {"text": "No"}).status_code == 403
    tab = published.owner.post(reply, {"text": "Noted, thank you."}, follow=True)
    page = published.client.get(published.path)
    for response in (tab, page):
        assert SCRIPT in words(response)
        assert SCRIPT not in response.text
    assert f"{agency.name} · " in words(page).partition("Comments")[2]
    assert "Noted, thank you." in words(page)
    assert "has written to you" in words(published.client.get("/portal/messages/"))


def test_asking_for_changes_and_then_approving(published):
    def decide(status, **body):
        return words(published.client.post(published.path + "decision/", body, follow=True), status)

    assert "Say what should change" in decide(400, outcome="changes")
    assert "Either approve" in decide(400, outcome="maybe")
    assert "Changes requested" in decide(200, outcome="changes", note="Less on posters")
    assert "Approve this version" not in decide(200, outcome="approved")
    assert "already approved" in decide(400, outcome="changes", note="On second thoughts")
    assert "Less on posters" in words(published.owner.get(published.tab))
    assert told(published.agency.planner)[0] == "Douro Wheels approved the work. Strategy"

    published.correct(published.passage(""), "A better title")
    published.publish()
    assert "Approve this version" in words(published.client.get(published.path))


def test_a_real_value_becomes_a_fact_only_when_staff_adopt_it(published):
    agency, address = published.agency, published.path + "assumptions/A1/"
    real = agency.edition(published.id).sheet.entries["A1"].low / 2

    def facts():
        with agency.owner.tenant():
            return [(fact.kind, fact.value) for fact in facts_in_force(agency.client.id)]

    before = facts()
    assert "is no value" in words(published.client.post(address, {"value": "lots"}), 400)
    assert published.client.get(published.path + "assumptions/B1/").status_code == 404
    answered = published.client.post(address, {"value": f"{real:f}", "source": "Our tills"}, follow=True)
    assert "You told us" in words(answered)
    assert facts() == before

    tab = published.owner.get(published.tab)
    assert "Our tills" in words(tab)
    adoption = f"{published.tab}confirmations/{tab.context['confirmations'][0][0].pk}/adoption/"
    assert "Adopted" in words(published.owner.post(adoption, follow=True))
    assert "already been adopted" in words(published.owner.post(adoption), 400)
    assert facts()[-1] == ("refuted", real)
    assert published.downloaded()
