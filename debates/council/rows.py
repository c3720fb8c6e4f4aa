"""Between a council and its tables, and on to the run's JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from debates.council import models
from debates.council.check_ins import check_in_json
from debates.council.gate import Gate
from debates.council.proposing import Proposal
from debates.council.reminders import schedule_reminder
from debates.council.seats import COMPLIANCE
from debates.council.verdicts import BEST_RULING, FIX, PASS, VETO
from runs.models import Run

REVIEW_KINDS = {FIX: "reject", VETO: "veto"}


def store_gates(gates: Iterable[Gate], run: Run) -> None:
    for gate in gates:
        models.Gate.objects.create(
            run=run,
            proposal=gate.proposal,
            faults=[fault.model_dump(mode="json") for fault in gate.faults],
            **{finding.point: finding.verdict for finding in gate.findings},
        )


def store_ruling(word: str, chosen: Proposal | None, currency: str, run: Run) -> None:
    ruling = models.Ruling(run=run, word=word, currency=currency)
    if chosen:
        ruling.proposal = chosen.id
        ruling.gate_verdict = next(verdict for verdict, allows in BEST_RULING.items() if allows == word)
        ruling.cpa_ceiling, ruling.mer_floor = chosen.pitch.cpa_ceiling, chosen.pitch.mer_floor
        ruling.kill_on = chosen.pitch.kill_on
        schedule_reminder(run, chosen.pitch.kill_on)
    ruling.save()


def records(run: Run) -> dict[str, Any]:
    check_ins = models.CheckIn.objects.filter(ruling__run=run).select_related("author", "ruling")
    return {
        "reviews": [review for gate in models.Gate.objects.filter(run=run) for review in _reviews(gate)],
        "check_ins": list(map(check_in_json, check_ins)),
    }


def _reviews(gate: models.Gate) -> Iterator[dict[str, Any]]:
    """Nothing that Compliance finds can be refused, so each is granted."""
    review = {"by": COMPLIANCE.key, "target": gate.proposal, "granted": True}
    if gate.verdict == PASS:
        yield {"kind": "approval", **review, "quote": None, "reason": "It passed every point of the gate."}
    for fault in gate.faults:
        words = {field: fault[field] for field in ("quote", "reason", "point", "remedy")}
        yield {"kind": REVIEW_KINDS[fault["verdict"]], **review, **words}
