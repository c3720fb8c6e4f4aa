from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from accounts.errors import Forbidden
from accounts.models import AuditEntry, Member
from departments.actions import decide_point
from reviews.models import Judgement
from tests.api.calling import Api
from tests.debates.councils import HEADLINE
from tests.departments.campaigns import SMALL_PRINT
from tests.departments.packages import CLEARANCE, DULL, INVENTED
from tests.web.visiting import visitor, words

UPHOLD, OVERRULE = ({"outcome": outcome, "reason": "I have read it."} for outcome in ("uphold", "overrule"))


def item_with(api, words, query=""):
    found = (
        item for item in api.all_of(f"reviews/?{query}") if words in str([item["title"], item["objections"]])
    )
    item = next(found)
    return item, f"reviews/{item['id']}/"


def test_it_holds_all_that_a_campaign_left_for_an_admin(held):
    api = Api(held.agency.owner)
    items, run = api.all_of("reviews/?limit=3"), held.json
    kinds = [item["kind"] for item in items]
    assert kinds[:3] == ["held", "held", "condition"]
    assert kinds.count("claim") == len(run["claims"])
    assert sorted(k for k in kinds if k in ("reject", "bounce")) == sorted(
        review["kind"] for review in run["reviews"] if review["kind"] != "approval"
    )
    assert "approval" not in kinds

    reject, _ = item_with(api, INVENTED, "kind=reject")
    removed = [
        piece["text"] for change in reject["diff"] for piece in change["pieces"] if piece["op"] == "removed"
    ]
    assert "million" in "".join(removed)
    assert "already redone" in reject["choices"]["uphold"]
    assert (
        api.all_of(f"reviews/?client={held.agency.client.id}") == api.all_of("reviews/?state=settled") == []
    )
    assert "Choose from: held" in api.get("reviews/?kind=nice", 400)["message"]

    page = visitor(held.agency.owner).get("/review/")
    assert all(text in words(page) for text in (SMALL_PRINT, DULL, "Edit the copy instead"))
    assert "<script>alert" not in page.text
    assert visitor(held.agency.owner).get("/review/?kind=nice").status_code == 400


def test_from_held_to_approved(held):
    api = Api(held.agency.owner)
    approval = f"runs/{held.id}/approval/"
    assert "is held" in api.post(approval, {"version": held.version}, 400)["message"]

    _, claim = item_with(api, SMALL_PRINT, "kind=held")
    assert "Choose from: uphold" in api.post(f"{claim}decision/", OVERRULE, 400)["message"]
    assert api.post(f"{claim}decision/", UPHOLD)["settled"].startswith("Upheld by")
    assert "already been decided" in api.post(f"{claim}decision/", UPHOLD, 400)["message"]
    api.post(item_with(api, "R2", "kind=held")[1] + "decision/", OVERRULE)
    assert "is conditional" in api.post(approval, {"version": held.version}, 400)["message"]
    api.post(item_with(api, "R3", "kind=condition")[1] + "decision/", UPHOLD)

    [waiting] = api.all_of("reviews/?kind=approval")
    assert api.post(approval, {"version": waiting["ref"]}, 201)["approved_by"]
    assert api.all_of("reviews/?kind=approval") == []
    kit = next(a["body"] for a in held.json["result"]["artifacts"] if a["agent"] == "drafter")
    assert (SMALL_PRINT in kit, DULL in kit) == (False, True)


def test_overruling_work_that_was_redone_changes_no_words(held):
    admin, before = visitor(held.agency.owner), held.markdown
    item = next(item for item in held.items(kind="reject") if INVENTED in str(item.objections))
    assert "required" in words(admin.post(f"/review/{item.pk}/decision/", {"outcome": "overrule"}), 400)
    assert "Settled: Code rejected Copy" in words(
        admin.post(f"/review/{item.pk}/decision/", OVERRULE, follow=True)
    )
    assert "I have read it." in words(admin.get(f"/review/{item.pk}/"))
    assert held.markdown == before
    with held.agency.owner.tenant():
        assert AuditEntry.objects.latest("pk").action == "review.overruled"


def test_a_claim_comes_back_when_its_clearance_expires(held, monkeypatch):
    admin, today = visitor(held.agency.owner), timezone.localdate()
    item = held.items(kind="claim")[0]
    leak = admin.post(f"/review/{item.pk}/sign-off/", CLEARANCE | {"wording": "A 43% margin."})
    assert ("internal or embargoed" in words(leak, 400), "A 43% margin." in leak.text) == (True, True)
    assert admin.post(f"/review/{item.pk}/sign-off/", CLEARANCE | {"expires_on": today}).status_code == 302
    assert held.items(state="settled") == [item]

    monkeypatch.setattr(timezone, "localdate", lambda: today + timedelta(days=1))
    assert held.items(state="settled") == []
    assert Api(held.agency.owner).post(f"reviews/{item.pk}/sign-off/", CLEARANCE)["settled"]


def test_only_an_admin_closes_a_finding_and_a_member_may_sign_a_condition(held):
    with pytest.raises(Forbidden):
        held.do(held.agency.planner, decide_point, "R1", reason="Out")
    assert "An admin or an owner decides" in words(
        visitor(held.agency.planner).get(f"/runs/{held.id}/claims/")
    )
    held.do(held.agency.planner, decide_point, "R3", reason="She has read it")
    assert held.items(kind="condition") == []


def test_a_veto_is_never_overruled_but_changed_and_run_again(vetoed):
    api, admin = Api(vetoed.agency.owner), visitor(vetoed.agency.owner)
    veto, path = item_with(api, HEADLINE)
    page = words(admin.get(f"/review/{veto['id']}/"))
    assert ("Change the proposal, and run it again" in page, "Overrule" in page) == (True, False)
    assert "never overruled" in api.post(f"{path}decision/", OVERRULE, 400)["message"]
    by = {"author_id": vetoed.agency.owner.user_id, "reason": "Mine"}
    with pytest.raises(IntegrityError, match="never"), vetoed.agency.owner.tenant():
        Judgement.objects.create(run_id=vetoed.id, item="veto-proven-claims", outcome="overruled", **by)

    assert list(api.post(f"{path}decision/", UPHOLD)["choices"]) == ["rework"]
    api.post(f"{path}rework/", {"proposal": "search and social ads"}, 400)
    again = api.post(f"{path}rework/", {"proposal": "Posters at tram stops."}, 201)
    run = vetoed.agency.edition(again["id"]).run
    assert (run.format, run.status, run.options["lean"]) == ("council", "queued", True)
    assert api.get(f"briefs/{again['brief']}/")["text"].endswith("Campaign: Posters at tram stops.")
    assert again["id"] in api.post(f"{path}rework/", {"proposal": "Radio."}, 400)["message"]


def test_who_sees_the_queue(vetoed, rival):
    agency, item = vetoed.agency, vetoed.items()[0]
    limited = agency.add("admin")
    with agency.owner.tenant():
        Member.objects.filter(pk=limited.member_id).update(only_clients=[agency.other_client.id])
    for actor, status in (
        (agency.planner, 403),
        (agency.client_user, 403),
        (rival.owner, 404),
        (limited, 404),
    ):
        assert visitor(actor).get(f"/review/{item.pk}/").status_code == status
        assert visitor(actor).post(f"/review/{item.pk}/decision/", UPHOLD).status_code == status
    assert visitor(agency.planner).get("/review/").status_code == 403
    assert HEADLINE not in words(visitor(rival.owner).get("/review/")) + words(
        visitor(limited).get("/review/")
    )
