"""A publication is marked in the transaction that changes its run, so the portal need not read the run."""

from typing import Any

from django.db.models.functions import Now

from departments.models import Clearance, Decision, Rerun
from exports.models import Deliverable
from portal.models import Publication
from reviews.models import Judgement

# A new row in any of these gives its run a new `version_of`.
ACTS = (Clearance, Decision, Deliverable, Judgement, Rerun)


def outdate(instance: Clearance | Decision | Deliverable | Judgement | Rerun, **_: Any) -> None:
    run_id = instance.claim.run_id if isinstance(instance, Clearance) else instance.run_id
    Publication.objects.filter(run_id=run_id, withdrawn_at=None, outdated_at=None).update(outdated_at=Now())
