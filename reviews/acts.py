"""The tables in which a new row gives its run a new version."""

from uuid import UUID

from django.db.models import Max

from departments.models import Clearance, Decision, Rerun
from exports.models import Deliverable
from reviews.models import Judgement
from runs.models import Run

# The order is hashed into every stored approval's version.
ACTS = (Clearance, Deliverable, Decision, Rerun, Judgement)
Act = Clearance | Deliverable | Decision | Rerun | Judgement


def run_id_of(act: Act) -> UUID:
    return act.claim.run_id if isinstance(act, Clearance) else act.run_id


def newest_acts(run: Run) -> list[int | None]:
    of_run = (table.objects.filter(**{"claim__run" if table is Clearance else "run": run}) for table in ACTS)
    return [rows.aggregate(last=Max("pk"))["last"] for rows in of_run]
