"""A worker: it answers each request on the line that it was given, and ends when that closes."""

import gc
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

import django
from django.utils.module_loading import import_string

from accounts.errors import Refused
from config.cli import collect_less_often
from exports.apart.workers import LIMIT_SECONDS


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C is for the server, whose end closes the line
    collect_less_often()
    django.setup()
    from exports.files import TYPES

    for file_type in TYPES.values():
        if file_type.is_heavy:
            import_string(file_type.renderer)
    gc.freeze()  # or each full collection would walk every loaded module
    with Connection(int(sys.argv[1])) as line, suppress(EOFError, ConnectionError):
        while True:
            line.send(_answer(*line.recv()))


def _answer(renderer: str, arguments: tuple[object, ...]) -> object:
    signal.alarm(2 * LIMIT_SECONDS)  # the server enforces the limit. This holds if it has died
    try:
        return import_string(renderer)(*arguments)
    except Refused as refusal:
        return refusal
    except Exception:
        return RuntimeError(f"{renderer} failed:\n{traceback.format_exc()}")
    finally:
        signal.alarm(0)


if __name__ == "__main__":
    main()
