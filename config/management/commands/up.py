from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.conf import settings

from accounts.errors import Refused
from accounts.sign_in import local_sign_in_path
from config.command import DatabaseCommand
from config.home import record_address
from config.supervision.listener import EVERY_ADDRESS, LOOPBACK, address_of, is_healthy, listen
from config.supervision.supervisor import supervising

HIGHEST_PORT = 65535


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > HIGHEST_PORT:
        raise ArgumentTypeError(f"give a number from 0 to {HIGHEST_PORT}")
    return int(text)


class Command(DatabaseCommand):
    help = "Start the database, the workers and the web app, and print a sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=port_number, help="default: the first free one from 8000; 0 for any"
        )
        parser.add_argument("--host", default=LOOPBACK, help=f"an IPv4 address; default: {LOOPBACK}")

    def handle(self, *args: Any, host: str, port: int | None, **options: Any) -> None:
        if not settings.PRODUCTION and host not in (LOOPBACK, "localhost", EVERY_ADDRESS):
            raise Refused(f"To serve on {host}, set OBELUS_URL to the address that browsers will use.")
        with listen(host, port) as listener, supervising() as supervisor:
            supervisor.start_web(listener.fileno())
            supervisor.start_workers()
            supervisor.wait_until_ready(partial(is_healthy, listener))
            self.announce(f"http://{address_of(listener)}")
            supervisor.run_forever()

    def announce(self, local_url: str) -> None:
        record_address(settings.PUBLIC_URL or local_url)
        if settings.PRODUCTION:
            self.stdout.write(f"Obelus is running at {local_url} for {settings.PUBLIC_URL}")
        else:
            self.stdout.write(f"Obelus is running. Sign in at {local_url}{local_sign_in_path()}")
            self.stdout.write("A sign-in link works once; `obelus login` prints a fresh one.")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
