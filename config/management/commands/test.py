import os
import sys
from importlib.util import find_spec

from config import ROOT, command
from config.cli import refuse


class Command(command.Command):
    help = "Run the test suite. Any arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        if not (ROOT / "tests/conftest.py").exists() or not find_spec("pytest"):
            refuse("The tests and their tools come with a checkout of Obelus. Run ./obelus test there.")
        os.chdir(ROOT)
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv[2:]])
