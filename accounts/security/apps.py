from django.apps import AppConfig


class Security(AppConfig):
    name = "accounts.security"

    def ready(self) -> None:
        from accounts.security import log, sessions

        log.listen()
        sessions.listen()
