from django.apps import AppConfig
from django.db.models.signals import post_save


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        from portal.outdating import outdate
        from reviews.acts import ACTS

        for act in ACTS:
            post_save.connect(outdate, act)
