"""What a line of the log says. It never holds an exception's message, which may quote a brief or a key."""

import json
import logging
import re
import sys
import threading
import traceback
from datetime import UTC, datetime

from config import APPS
from runs.log_context import driven_run

OURS = {app.partition(".")[0] for app in APPS} | {"providers", "prose"}
# These say things in fixed words, or in their own names. Any other library may quote what it was working on.
TERSE = {"asyncio", "daphne", "django", "django-q", "psycopg"}
WITHHELD = "…"
PLACEHOLDER = re.compile(r"%(\(\w+\))?[-.\d]*[sdrfi]")
FRAME = re.compile(r'^  File "[^"\n]+", line \d+, in \S+$', re.MULTILINE)
AFTER_FRAME = re.compile(FRAME.pattern + r"(?:\n  .*)*\n([\w.]+)", re.MULTILINE)
PLAIN = "%(asctime)s %(levelname)s %(name)s: %(message)s"


def formatter(style: str) -> logging.Formatter:
    return {"json": Json(), "plain": Plain(), "debug": logging.Formatter(PLAIN)}[style]


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record))


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {fields['message']}"
        run = f" (run {fields['run_id']})" if "run_id" in fields else ""
        facts = "".join(f" {name}={fields[name]}" for name in getattr(record, "facts", ()) if name in fields)
        return line + facts + run + (f"\n{fields['error']}" if "error" in fields else "")


def log_uncaught_errors() -> None:
    """Python would print each with its message."""

    def log(error: BaseException | None) -> None:
        logging.getLogger(__name__).error("An error was not caught.", exc_info=error)

    sys.excepthook = lambda _, error, __: log(error)
    threading.excepthook = lambda failure: log(failure.exc_value)
    sys.unraisablehook = lambda failure: log(failure.exc_value)


def without_message(printed_traceback: str) -> str:
    """The error's type and frames, for a traceback that is already text."""
    kinds = AFTER_FRAME.findall(printed_traceback) or ["an error"]
    return "\n".join([f"{kinds[-1]} at", *FRAME.findall(printed_traceback)])


def _fields(record: logging.LogRecord) -> dict[str, str]:
    match = getattr(getattr(record, "request", None), "resolver_match", None)
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record),
        "run_id": getattr(record, "run_id", None)
        or driven_run.get()
        or (match and match.kwargs.get("run_id")),
        "agency_id": getattr(record, "agency_id", None),
        "route": match and f"/{match.route}",  # not the path, which may hold a token
        **getattr(record, "facts", {}),  # of a security event
        "error": record.exc_info and record.exc_info[1] and _error(record.exc_info[1]),
    }
    return {name: str(value) for name, value in fields.items() if value}


def _message(record: logging.LogRecord) -> str:
    package = record.name.partition(".")[0]
    if package in OURS:
        return record.getMessage()
    if status := getattr(record, "status_code", None):
        return f"A request ended with status {status}."
    if package in TERSE and isinstance(record.msg, str):
        return PLACEHOLDER.sub(WITHHELD, record.msg.partition("\n")[0])
    return f"A message from {record.filename}, line {record.lineno}, is withheld."


def _error(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\nwhich followed ".join(
        f"{type(each).__name__} at\n{''.join(traceback.format_tb(each.__traceback__)).rstrip()}"
        for each in chain
    )
