from django.apps import AppConfig
from django.db.models.signals import post_save


class WebhooksConfig(AppConfig):
    name = "webhooks"

    def ready(self) -> None:
        from webhooks import events

        post_save.connect(events.run_saved, "runs.Run")
        post_save.connect(events.entry_saved, "accounts.AuditEntry")
