"""Rejections have teeth, and bounds."""

import json
from collections import Counter

from django.db.models.functions import Now

from debates.simulated.prompt import Record
from departments.actions import rerun_department
from departments.history import history_of
from departments.models import Artifact
from runs.actions import resume_run
from runs.models import Event, Lease
from tests.cast import drive
from tests.departments.campaigns import (
    CONTENT,
    MATTRESS,
    SMALL_PRINT,
    STUBBORN,
    Campaign,
    agents_called,
    changed,
    objecting,
    with_line,
    with_paragraph,
)

INVENTED = "Slept on for 2 million nights."
HINT = "You will hand it down to the grandchildren."  # a claim that only a reader would see


def test_an_invented_figure_is_rejected_with_its_quote_and_the_rewrite_is_clean(agency, simulator):
    simulator.rewrite("creative.copy.1.head", with_line(INVENTED))
    simulator.rewrite("*.critic.*", CONTENT)
    campaign = Campaign.run(agency)

    [reject] = [review for review in campaign.json["reviews"] if review["kind"] == "reject"]
    assert (reject["target"], reject["quote"], reject["granted"]) == ("copy", INVENTED, True)
    assert "million" not in campaign.public
    assert not campaign.result["held"]
    assert agents_called(simulator, "revision") == ["copy"]
    assert agents_called(simulator, "critic") == ["critic", "critic"]
    with agency.planner.tenant():
        first, second = Artifact.objects.filter(agent="copy")
    assert (INVENTED in first.text, INVENTED in second.text, second.after_id) == (True, False, reject["id"])


def test_code_catches_small_print_that_the_reviewer_approves(agency, simulator):
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(f"*{SMALL_PRINT}*"))
    simulator.rewrite("comms.drafter.*.revision", STUBBORN)
    simulator.rewrite("comms.design_brief.1.body.2", with_paragraph(f"Under the logo: {SMALL_PRINT}"))
    campaign = Campaign.run(agency)

    with agency.planner.tenant():
        assert "Approved" in history_of(agency.planner, campaign.id, "reviewer").versions[-1].row.text
    assert "Approved" not in campaign.artifacts["reviewer"]["body"]
    assert campaign.requests("bounce") == [("code", "creative", True), ("code", "creative", False)]
    assert "is reviewing these results" not in campaign.public
    assert campaign.result["held"]
    assert campaign.claim("laboratory")["source"] == "inferred"


def test_the_reviewers_objection_runs_the_bounce_end_to_end(agency, simulator):
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(HINT))
    simulator.rewrite("comms.reviewer.1.head", objecting("Drafter", HINT, verdict="not_ready"))
    simulator.rewrite("*.critic.*", CONTENT)
    campaign = Campaign.run(agency)

    assert campaign.requests("bounce") == [("reviewer", "creative", True)]
    after = simulator.steps_called[simulator.steps_called.index("comms.reviewer.1.head") + 1 :]
    assert list(dict.fromkeys(step.split(".")[1] for step in after)) == [
        "concept", "copy", "drafter", "reviewer", "design_brief",
    ]  # fmt: skip
    assert (HINT in campaign.public, campaign.result["standing"]) == (False, "approved")
    with agency.planner.tenant():
        assert Event.objects.filter(kind="handoff", data__department="comms").count() == 1


def test_art_answers_a_bounce_that_faults_its_own_words(agency, simulator):
    simulator.rewrite("creative.art.1.body.1", with_paragraph(HINT))
    simulator.rewrite("comms.reviewer.1.head", objecting("Art", HINT, verdict="not_ready"))
    simulator.rewrite("*.critic.*", CONTENT)
    campaign = Campaign.run(agency)

    assert HINT not in campaign.artifacts["art"]["body"]
    assert campaign.result["standing"] == "approved"


def test_all_who_follow_marketing_read_positionings_body(agency, simulator):
    rule = "Never joke about a fault."
    simulator.rewrite("marketing.positioning.1.body.1", with_paragraph(rule))
    Campaign.run(agency)

    later = [r for r in simulator.requests if r.step.startswith(("creative.", "comms."))]
    assert {rule in request.prompt for request in later} == {True}


def test_adversaries_that_are_never_content_end_within_the_bounds(agency, simulator):
    dull = "Sleep on it."
    simulator.rewrite("creative.copy.1.head", with_line(dull))
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(HINT))
    simulator.rewrite("*.critic.*", objecting("Copy", dull, "quality"))
    simulator.rewrite("*.reviewer.*", objecting("Drafter", HINT, verdict="not_ready"))
    simulator.rewrite("*.revision", STUBBORN)
    campaign = Campaign.run(agency)

    assert campaign.requests("reject") == [("critic", "copy", True), ("critic", "copy", False)]
    assert campaign.requests("bounce") == [("reviewer", "creative", True), ("reviewer", "creative", False)]
    assert campaign.result["held"]
    assert not any(words in campaign.public for words in (dull, HINT))
    assert campaign.json["notices"][0].startswith("This package is held")
    assert campaign.markdown.index(HINT) < campaign.markdown.index("## 1.")


def test_ruling_again_an_adversary_reads_what_changed_and_what_it_faulted(agency, simulator):
    kept, cut, fine = "Sleep on it tonight.", "Come and lie down.", "Bring your own pillow."
    for part, words in enumerate((kept, cut, fine), 1):
        simulator.rewrite(f"creative.copy.1.body.{part}", with_paragraph(f"### Extra\n\nHello. {words}"))
    findings = [{"target": "Copy", "quote": q, "about": "quality", "reason": "Dull."} for q in (kept, cut)]
    simulator.rewrite("creative.critic.1.head", changed(findings=findings))
    simulator.rewrite("*.revision", changed(patches=lambda patches: patches[-1:]))
    Campaign.run(agency)

    first, second = (Record(r.prompt) for r in simulator.requests if ".critic." in r.step)
    assert all(words in first.block("copy_body") for words in (kept, cut, fine))
    assert second.block("copy_to_reread") == f"### Extra\n\nHello. {kept}\n\n### Extra\n\nHello."
    bodies = {tag for tag in second.blocks if tag.endswith(("_body", "_reread"))}
    assert bodies == {"positioning_body", "copy_to_reread"}


def test_an_adversary_that_misquoted_reads_the_whole_work_again(agency, simulator):
    claim, dull = "Bring your own pillow and wake up a new person.", "Sleep on it tonight."
    simulator.rewrite("*.drafter.1.body.1", with_paragraph(f"### Extra\n\n{claim}"))
    simulator.rewrite("creative.copy.1.body.1", with_paragraph(dull))
    findings = [
        {"target": "Drafter", "quote": "wake up as a new person", "about": "claim", "reason": "Unproved."},
        {"target": "Copy", "quote": dull, "about": "quality", "reason": "Dull."},
    ]
    simulator.rewrite("*.reviewer.1.head", changed(findings=findings))
    Campaign.run(agency)

    again = next(r.prompt for r in simulator.requests if r.step == "comms.reviewer.2.head")
    assert claim in Record(again).block("drafter_body")


def test_a_quote_may_keep_the_note_that_names_its_line(agency, simulator):
    simulator.rewrite("creative.critic.1.head", objecting("Copy", "Ask your question (id L10)", "quality"))
    campaign = Campaign.run(agency)

    assert "Ask your question (id L10)" in next(r.prompt for r in simulator.requests if ".critic." in r.step)
    assert campaign.requests("reject") == [("critic", "copy", True)]
    assert "(id " not in campaign.markdown


def test_a_finding_must_quote_the_work(agency, simulator):
    simulator.rewrite("*.critic.*", objecting("Copy", "Words that nobody wrote."))
    campaign = Campaign.run(agency)

    assert agents_called(simulator, "critic") == ["critic", "critic"]
    assert "is not word for word" in [r.prompt for r in simulator.requests if "critic" in r.step][-1]
    assert campaign.requests("reject") == [("critic", "copy", False)]
    assert agents_called(simulator, "revision") == []
    assert campaign.result["held"]


def test_a_fresh_start_brings_up_to_date_what_was_built_on_it(agency, simulator):
    insight = "People buy a bed with their back."
    simulator.rewrite("marketing.audience.1.head", changed(insight=insight))
    simulator.rewrite("marketing.skeptic.1.head", objecting("Audience", insight, "quality"))
    simulator.rewrite("marketing.audience.2.revision", changed(start_again=True, patches=[]))
    simulator.rewrite("*.critic.*", CONTENT)
    campaign = Campaign.run(agency)

    assert agents_called(simulator, "revision")[0] == "audience"
    assert set(agents_called(simulator, "revision")[1:]) == {"positioning", "media"}
    assert "marketing.audience.2.body.1" in simulator.steps_called
    assert (insight in campaign.markdown, campaign.result["held"]) == (False, False)


def test_an_unreadable_review_is_never_an_approval(agency, simulator):
    simulator.rewrite("*.reviewer.*", lambda reply: json.dumps(json.loads(reply) | {"verdict": "fine"}))
    edition = agency.run(MATTRESS, mode="campaign")
    assert (edition.run.status, edition.document) == ("failed", None)


def test_a_run_and_its_rerun_resume_from_any_failure_and_repeat_nothing(agency, simulator):
    failing = [
        "marketing.media.1.body.1", "creative.copy.2.revision", "comms.drafter.2.revision",
        "comms.design_brief.1.head", "marketing.skeptic.1.head.take1", "creative.art.1.body.1.take1",
        "comms.reviewer.1.head.take1",
    ]  # fmt: skip
    for step in failing:
        simulator.fail(step, "refuse", times=1)
    simulator.rewrite("comms.drafter.1.body.1*", with_paragraph(SMALL_PRINT))
    simulator.rewrite("comms.drafter.*.revision*", STUBBORN)
    run = agency.start(MATTRESS, mode="campaign")

    def finish(failures):
        for _ in range(failures):
            drive(run)
            with agency.planner.tenant():
                resume_run(agency.planner, run.id)
        drive(run)
        return Campaign(agency, run.id)

    first = finish(4)
    with agency.planner.tenant():
        rerun_department(agency.planner, run.id, "marketing")
    second = finish(3)

    assert {step: n for step, n in Counter(simulator.steps_called).items() if n > 1} == dict.fromkeys(
        failing, 2
    )
    assert [granted for *_, granted in second.requests("bounce")] == [True, False] * 2
    assert second.json["claims"] == first.json["claims"]
    assert [point["id"] for c in (first, second) for point in c.result["open_points"]] == ["R1", "R2"]


def test_kill_9_in_a_bounce_grants_no_second_one_and_repeats_no_call(
    agency, simulator, obelus, obelus_process
):
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(HINT))
    simulator.rewrite("*.reviewer.*", objecting("Drafter", HINT, verdict="not_ready"))
    simulator.rewrite("*.revision", STUBBORN)
    simulator.rewrite("*.critic.*", CONTENT)
    hold = simulator.hold("creative.copy.2.revision")
    process = obelus_process("campaign", "--text", MATTRESS)
    hold.wait_until_reached(90)
    process.kill()
    process.wait()
    hold.release()
    [killed] = obelus("runs", "--json").json
    Lease.objects.filter(pk=killed["id"]).update(expires_at=Now())  # as it would be in eight seconds

    obelus("resume", killed["id"])

    campaign = Campaign(agency, killed["id"])
    assert [granted for *_, granted in campaign.requests("bounce")] == [True, False]
    assert [step for step, n in Counter(simulator.steps_called).items() if n > 1] == [
        "creative.copy.2.revision"
    ]
