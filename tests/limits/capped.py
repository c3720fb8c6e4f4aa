"""Runs commands, one after another, in a process that is killed if it takes too much memory or CPU time.

What it starts is capped too. It reads a JSON list of commands, and prints each one's status and complaint.
"""

import io
import json
import resource
import sys
from contextlib import redirect_stderr

from config import cli

MEMORY_BYTES = 700 * 2**20
CPU_SECONDS = 60  # many times what the commands take, and far less than a quadratic one would


def outcome(name, *arguments):
    with redirect_stderr(io.StringIO()) as complaint:
        try:
            cli.run(name, list(arguments))
        except SystemExit as exit_:
            return exit_.code, complaint.getvalue()
    return 0, ""


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    print("\n" + json.dumps([outcome(*command) for command in json.load(sys.stdin)]))
