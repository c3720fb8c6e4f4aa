"""Parsing in another process, so that a bad file can exhaust or crash nothing else. It blocks its thread."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

from accounts.errors import Refused
from briefs.uploads import limits
from briefs.uploads.parsing.parsed import Parsed

REFUSED, OUT_OF_MEMORY = 3, 4  # exit statuses
LOOK_SECONDS = 0.05
INHERITED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")  # enough to start Python, and no secret


def parse_apart(name: str, content: bytes) -> Parsed:
    return Parsed(**json.loads(_run(name, content, "text")))


def draw_apart(name: str, content: bytes, page: int) -> bytes:
    """One page of a PDF, as a JPEG."""
    return _run(name, content, "picture", str(page))


def _run(name: str, content: bytes, *arguments: str) -> bytes:
    env = {variable: os.environ[variable] for variable in INHERITED if variable in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    command = [sys.executable, "-P", "-m", "briefs.uploads.parsing", *arguments]
    with tempfile.TemporaryFile() as source:
        source.write(content)
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env
        ) as parser:
            try:
                output = _watch(parser, name)
            finally:
                parser.kill()
    if parser.returncode == REFUSED:
        raise Refused(f"{name} {output.decode()}")
    if parser.returncode == OUT_OF_MEMORY:
        raise _too_heavy(name)
    if parser.returncode:
        raise Refused(
            f"{name} is damaged, and cannot be read. Open it and save a new copy, or paste its words."
        )
    return output


def _watch(parser: subprocess.Popen[bytes], name: str) -> bytes:
    import psutil

    deadline = time.monotonic() + limits.PARSING_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return parser.communicate(timeout=LOOK_SECONDS)[0]
        with suppress(psutil.Error):  # it has just ended
            if psutil.Process(parser.pid).memory_info().rss > limits.PARSING_MEMORY_BYTES:
                raise _too_heavy(name)
    raise Refused(f"{name} took more than {limits.PARSING_SECONDS} seconds to read. {limits.LIGHTEN}")


def _too_heavy(name: str) -> Refused:
    most = limits.PARSING_MEMORY_BYTES // limits.MEGABYTE
    return Refused(f"{name} needs more than {most} MB of memory to read. {limits.LIGHTEN}")
