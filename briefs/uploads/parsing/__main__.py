"""`text` or `picture PAGE`, of the document on standard input. A refusal goes to standard output too."""

import json
import resource
import sys
from contextlib import suppress
from dataclasses import asdict

from briefs.uploads import limits
from briefs.uploads.isolation import OUT_OF_MEMORY, REFUSED
from briefs.uploads.parsing.kinds import parse
from briefs.uploads.parsing.parsed import Unreadable


def main() -> int:
    _limit_self()
    content = sys.stdin.buffer.read()
    try:
        if sys.argv[1] == "picture":
            from briefs.uploads.parsing.pdf import picture_of

            sys.stdout.buffer.write(picture_of(content, int(sys.argv[2])))
        else:
            json.dump(asdict(parse(content)), sys.stdout)
    except Unreadable as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        return REFUSED
    except MemoryError:
        return OUT_OF_MEMORY
    return 0


def _limit_self() -> None:
    """The parent enforces the limits. These hold if it has died, or between two of its looks."""
    for kind, most in (
        (resource.RLIMIT_CPU, 2 * limits.PARSING_SECONDS),
        (resource.RLIMIT_AS, 2 * limits.PARSING_MEMORY_BYTES),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # macOS will not limit address space
            resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    sys.exit(main())
