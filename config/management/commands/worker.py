from typing import Any

from config.command import DatabaseCommand
from config.supervision.supervisor import supervising


class Command(DatabaseCommand):
    help = "Start workers alone, to share the runs of another machine's database."

    def handle(self, *args: Any, **options: Any) -> None:
        with supervising() as supervisor:
            supervisor.start_workers()
            supervisor.wait_until_ready()
            self.stdout.write("The workers are running. Press Ctrl-C to stop.")
            self.stdout.flush()
            supervisor.run_forever()
