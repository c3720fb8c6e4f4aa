import sys
from typing import Any

from config import command
from operations.doctor.examining import examine
from operations.doctor.findings import Verdict


class Command(command.Command):
    help = "Check the database, workers, keys, model names, mail and settings, and say what to fix."

    def handle(self, *args: Any, **options: Any) -> None:
        verdicts = set()
        for subject, finding in examine():
            verdicts.add(finding.verdict)
            self.stdout.write(f"{finding.verdict:<6}{subject:<12}{finding.text}")
        if Verdict.FAIL in verdicts:
            sys.exit(1)
