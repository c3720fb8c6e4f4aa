import os
from typing import Any

from django.conf import settings

from accounts.errors import Refused
from config.command import DatabaseCommand
from operations.rekeying import IN_PLACE, MOVED, UNREADABLE, rekey


class Command(DatabaseCommand):
    help = (
        "Encrypt the stored secrets again, after a change of secret key. Stop Obelus first, then put the new "
        "key in OBELUS_SECRET_KEY and the earlier one in OBELUS_OLD_SECRET_KEY."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        old_key = os.environ.get("OBELUS_OLD_SECRET_KEY", "")  # not an argument, which `ps` would show
        if old_key in ("", settings.SECRET_KEY):
            raise Refused("Put the earlier key in OBELUS_OLD_SECRET_KEY, and a new one in OBELUS_SECRET_KEY.")
        fates = rekey(old_key)
        self.stdout.write(f"Secrets moved: {fates[MOVED]}. Under the new key already: {fates[IN_PLACE]}.")
        if fates[UNREADABLE]:
            self.stdout.write(f"Under neither key, and left as they were: {fates[UNREADABLE]}.")
        self.stdout.write("Everyone is signed out.")
