"""The quick trial passes every check, and fails each once its record has been doctored."""

from copy import deepcopy
from dataclasses import replace

import pytest

from benchmarks.faults import checks, ledger
from benchmarks.faults.plan import plan
from benchmarks.faults.report import report

DOCTORINGS = []


def test_obelus_comes_through_every_kind_of_fault(record):
    found = checks.breaches(record)
    assert not any(found.values()), report(record, found)


def test_a_seed_gives_one_plan():
    assert plan(7, 30, 2) == plan(7, 30, 2) != plan(8, 30, 2)


def caught_by(check, words):
    return lambda doctor: DOCTORINGS.append(pytest.param(doctor, check, words, id=doctor.__name__))


def answered(story):
    return next(call for call in story.calls if call["outcome"] == "answered")


@caught_by(checks.harm_left_undone, "never tried: kill an idle worker")
def a_blow_left_out(record, story):
    del record.blows[0]


@caught_by(checks.runs_lost, "are stored")
def a_run_lost(record, story):
    record.runs_stored -= 1


@caught_by(checks.runs_lost, "is not done")
def a_run_stuck(record, story):
    story.shown["status"] = "running"


@caught_by(checks.runs_lost, "needed a person")
def a_run_failed_by_a_blow(record, story):
    story.events[0]["data"]["error"] = "Obelus met a fault of its own (IntegrityError)."


@caught_by(ledger.calls_made_again, "was sent again")
def a_reply_bought_again(record, story):
    story.calls.append(answered(story) | {"at": story.events[-1]["at"]})


@caught_by(ledger.calls_made_again, "different prompts")
def a_reply_bought_again_in_other_words(record, story):
    first = next(each for each in record.exchanges if each.mark and each.seen.is_finished)
    record.exchanges += [replace(first, prompt_hash=str(other), is_correction=False) for other in range(9)]


@caught_by(checks.events_amiss, "has a gap")
def an_event_missing(record, story):
    del story.events[3]


@caught_by(checks.events_amiss, "viewer did not hear")
def an_event_heard_twice(record, story):
    story.heard.insert(3, story.heard[3])


@caught_by(checks.events_amiss, "`phase` is there 2 times")
def an_event_logged_twice(record, story):
    story.events.append(story.told("phase")[0])


@caught_by(checks.events_amiss, "`call` do not match")
def a_call_told_of_twice(record, story):
    story.events.append(story.told("call", outcome="answered")[0])


@caught_by(checks.events_amiss, "`turn` do not match")
def a_turn_never_told_of(record, story):
    story.turns.append({"key": "round.1.nobody"})


@caught_by(checks.events_amiss, "text streamed")
def a_draft_stored_twice(record, story):
    last = deepcopy(story.told("drafts")[-1])
    for draft in last["data"]["steps"].values():
        draft["afresh"] = False
    story.events.append(last)


@caught_by(checks.bounds_passed, "under a limit")
def a_spend_limit_passed(record, story):
    story.calls[0]["counted_usd"] += story.limits_usd[0]


@caught_by(checks.bounds_passed, "one driver sent")
def a_sixth_attempt(record, story):
    story.calls += [story.calls[0]] * 5


@caught_by(checks.bounds_passed, "sent back more often")
def a_second_bounce(record, story):
    story.events += [{"kind": "review", "data": {"kind": "bounce", "granted": True}}] * 2


@caught_by(ledger.disagreements, "requests, and the ledger has")
def a_call_left_out_of_the_ledger(record, story):
    record.exchanges += [record.exchanges[0]] * len(record.exchanges)


@caught_by(ledger.disagreements, "the vendor never sent")
def tokens_miscounted(record, story):
    answered(story)["cache_read_tokens"] += 1


@caught_by(ledger.disagreements, "not shown as an estimate")
def cut_off_calls_shown_as_exact(record, story):
    for call in (call for each in record.stories for call in each.calls):
        call["estimated"] = False


@caught_by(ledger.disagreements, "not the sum of its calls")
def usage_multiplied(record, story):
    story.tallies *= 2


@caught_by(checks.orphans_left, "had no driver for")
def an_orphan_left_waiting(record, story):
    record.blows.clear()  # so that no outage excuses it
    next(taken for each in record.stories for taken in each.adoptions())["at"] += 15


@pytest.mark.parametrize(("doctor", "check", "words"), DOCTORINGS)
def test_each_check_can_fail(record, doctor, check, words):
    doctored = deepcopy(record)
    doctor(doctored, max(doctored.stories, key=lambda story: len(story.told("drafts"))))
    assert any(words in breach for breach in check(doctored))
