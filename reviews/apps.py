from typing import Any

from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "reviews"

    def ready(self) -> None:
        from runs.lifecycle import concluded

        concluded.connect(_announce)


def _announce(run: Any, **_: Any) -> None:
    from reviews.queue.announcing import announce  # late, so that commands which run nothing start quickly

    announce(run)
