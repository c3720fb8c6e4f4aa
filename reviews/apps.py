"""Its receivers import late, so that commands which run nothing start quickly."""

from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_save


class ReviewsConfig(AppConfig):
    name = "reviews"

    def ready(self) -> None:
        from reviews.acts import ACTS
        from runs.lifecycle import concluded

        concluded.connect(_announce)
        post_save.connect(_run_saved, "runs.Run")
        for act in (*ACTS, self.get_model("Approval")):
            post_save.connect(_acted, act)


def _announce(run: Any, **_: Any) -> None:
    from reviews.queue.announcing import announce

    announce(run)


def _run_saved(instance: Any, **_: Any) -> None:
    if instance.status == "done":
        _index_on_commit(instance.organisation_id, instance.pk)


def _acted(instance: Any, **_: Any) -> None:
    from reviews.acts import run_id_of

    _index_on_commit(instance.organisation_id, run_id_of(instance))


def _index_on_commit(*ids: Any) -> None:
    from reviews.queue.indexing import index_changed

    def index() -> None:
        index_changed(*ids)

    transaction.on_commit(index, robust=True)  # a fault in an index is logged, and undoes no work
