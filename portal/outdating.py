"""A publication is marked in the transaction that changes its run, so the portal need not read the run."""

from typing import Any

from django.db.models.functions import Now

from portal.models import Publication
from reviews.acts import Act, run_id_of


def outdate(instance: Act, **_: Any) -> None:
    current = Publication.objects.filter(run_id=run_id_of(instance), withdrawn_at=None, outdated_at=None)
    current.update(outdated_at=Now())
