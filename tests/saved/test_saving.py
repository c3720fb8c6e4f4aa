import gzip
import json
import random
from dataclasses import replace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.errors import Forbidden, Refused
from departments.actions import clear_claim, decide_point
from exports.markdown import to_markdown
from provenance.facts import add_rate, facts_for, record_finding
from runs.events import events_after
from runs.models import Run
from saved import file
from saved.actions import load_run, save_run
from saved.examples import FOLDER, open_example
from saved.tables import TABLES
from tests.api.calling import Api
from tests.cast import drive
from tests.departments.campaigns import MATTRESS
from tests.departments.packages import CLEARANCE, misbehave
from tests.remarks.speaking import FACT, PAUSING, SOURCE, act, as_json, ask, resume, say, stop
from tests.web.visiting import visitor, words

EXAMPLE = (FOLDER / "judged.obelus").read_bytes()
STAYS_BEHIND = ("spending", "reviews", "portal", "dashboard")  # an agency's own dealings with a run


def load(actor, content):
    with actor.tenant():
        return load_run(actor, content)


def altered(change):
    saved = json.loads(gzip.decompress(EXAMPLE))
    change(saved)
    return gzip.compress(json.dumps(saved).encode(), 1)


def test_every_table_of_a_run_is_saved_or_known_to_stay_behind():
    of_a_run = {
        model._meta.label
        for model in apps.get_models()
        if model._meta.app_label not in STAYS_BEHIND
        and any(field.related_model is Run for field in model._meta.concrete_fields)
    }
    assert of_a_run - set(TABLES) == set()


def test_a_run_with_facts_remarks_and_a_follow_up_is_the_same_in_another_agency(agency, rival):
    with agency.planner.tenant():
        add_rate(agency.planner, agency.client, "Radio spot", "EUR 300", "This year's card")
    run = agency.run(options=PAUSING, client=agency.client).run
    say(agency, run, FACT, SOURCE)
    while resume(agency, run)["status"] == "waiting":
        pass
    ask(agency, run)
    drive(run)
    act(agency, record_finding, run, "A1", "confirmed", "", "Invoices")

    loaded = load(rival.planner, act(agency, save_run, run).content)

    there, here = as_json(agency, run), as_json(rival, loaded)
    for part in ("status", "seconds", "cost_usd", "flags", "figures", "checks", "result"):
        assert here[part] == there[part]
    assert [turn["reasoning"] for turn in here["turns"]] == [turn["reasoning"] for turn in there["turns"]]
    assert [(r["text"], r["heard"], r["answer"], r["author"]) for r in here["remarks"]] == [
        (r["text"], True, r["answer"], r["author"] + " (from a file)") for r in there["remarks"]
    ]
    assert [entry["id"] for entry in here["assumptions"] if entry["finding"]] == ["A1"]
    assert here["loaded"]
    assert "Loaded from a file" in " ".join(here["notices"])
    logs = [
        act(who, lambda _, run_id: events_after(run_id, 0), r) for who, r in ((agency, run), (rival, loaded))
    ]
    assert [(e["seq"], e["time"], e["kind"]) for e in logs[0]] == [
        (e["seq"], e["time"], e["kind"]) for e in logs[1]
    ]
    with rival.planner.tenant():
        assert list(facts_for(rival.planner, loaded.client)) == []
    assert Api(rival.owner).get("usage/")["results"] == []
    with pytest.raises(Refused, match="calls no model"):
        ask(rival, loaded)


def test_sign_offs_keep_their_signatory_and_need_the_right_to_give_them(agency, rival, simulator):
    misbehave(simulator)
    run = agency.run(MATTRESS, mode="campaign").run
    act(agency, clear_claim, run, "K1", **CLEARANCE)
    act(agency, decide_point, run, "R3", reason="The lawyer has read it")
    content = act(agency, save_run, run).content

    with pytest.raises(Forbidden):
        load(rival.planner, content)
    document = to_markdown(rival.edition(load(rival.owner, content).id))

    assert CLEARANCE["wording"] in document
    assert "@example.com (from a file)" in document


def test_a_run_is_saved_once_it_has_ended_however_it_ended(agency, rival, obelus, tmp_path):
    run, path = agency.start(), tmp_path / "run.obelus"
    assert "is queued" in obelus("save", run.id, status=2).err

    stop(agency, run)
    obelus("save", run.id, "-o", path)
    loaded = obelus("load", path).out.strip()

    assert loaded != str(run.id)
    assert agency.edition(loaded).run.status == "stopped"
    assert obelus("load", path).out.strip() == loaded
    assert "calls no model" in obelus("resume", loaded, status=2).err


def test_the_web_saves_and_loads(agency, rival):
    with agency.viewer.tenant():
        run = open_example(agency.viewer, "judged")
    content = visitor(agency.viewer).get(f"/runs/{run.id}/save/").content
    browser = visitor(rival.planner)

    wrong = browser.post("/runs/load/", {"file": SimpleUploadedFile("brief.txt", b"A brief.")})
    right = browser.post("/runs/load/", {"file": SimpleUploadedFile("run.obelus", content)}, follow=True)

    assert "This is not a saved run" in words(wrong, 400)
    assert "Model-written" in words(right)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a saved run"),
        (gzip.compress(b'{"id": 1}'), "not a saved run"),
        (gzip.compress(b"[" * 100_000), "not a saved run"),
        (EXAMPLE[:-100], "cut short"),
        (bytes(file.LARGEST_BYTES + 1), "at most 10 MB"),
        (gzip.compress(bytes(2**20)) * 1000, "unpacks to at most 50 MB"),
        (altered(lambda saved: saved.update(obelus_run=2, tables=None)), "A later Obelus"),
        (altered(lambda saved: saved["tables"].update({"runs.Flag": [{}] * 50_000})), "at most 50,000 rows"),
        (altered(lambda saved: saved["tables"].update({"accounts.Member": [{"id": 1}]})), "has been changed"),
        (altered(lambda saved: saved["tables"]["runs.Run"][0].update(status="running")), "has been changed"),
        (altered(lambda saved: saved["tables"]["runs.Call"][0].update(outcome="sent")), "has been changed"),
        (altered(lambda saved: saved["tables"]["runs.Run"][0].update(seconds="NaN")), "has been changed"),
        (altered(lambda saved: saved["tables"]["runs.Event"][0].update(kind="phase")), "has been changed"),
        (altered(lambda saved: saved["tables"].pop("provenance.Figure")), "has been changed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_leaves_nothing(agency, content, reason):
    with pytest.raises(Refused, match=reason):
        load(agency.owner, content)

    with agency.owner.tenant():
        assert not Run.objects.exists()


def test_a_file_cannot_add_rows_to_a_run_that_is_already_here(agency):
    own = agency.start()
    content = altered(lambda saved: saved["tables"]["runs.Event"][-1].update(run_id=str(own.id)))

    with pytest.raises(Refused, match="has been changed"):
        load(agency.owner, content)


def test_someone_limited_to_a_client_is_told_why_a_file_is_not_theirs_to_load(agency):
    limited = replace(agency.planner, only_clients=frozenset({agency.client.id}))

    with pytest.raises(Refused, match="certain clients only"):
        load(limited, EXAMPLE)


def test_a_file_with_any_one_value_spoilt_is_refused_or_opens(agency):
    chance, browser = random.Random(7), visitor(agency.owner)

    def spoil(saved):
        row = chance.choice(chance.choice(list(saved["tables"].values())))
        row[chance.choice(list(row))] = chance.choice([None, -1, "\0", [], {"segments": 3}, "x" * 500])

    for _ in range(12):
        try:
            run = load(agency.owner, altered(spoil))
        except Refused:
            continue
        for page in ("", "document/"):
            assert browser.get(f"/runs/{run.id}/{page}").status_code == 200
