"""The settings on which production mode refuses to start. No message repeats a value: it may be a secret."""

import os
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config import environment

SHORTEST_KEY, FEWEST_CHARACTERS = 50, 5  # as Django's deployment check has it
VENDOR_URLS = ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GEMINI_BASE_URL")
FALL_BACK_TO_PLAIN = (None, "allow", "prefer")  # libpq's modes, of which the last is its default


def refuse_unsafe_settings(public_url: str) -> None:
    if faults := [*_in_the_key(), *_in_addresses(public_url), *_in_mail(), *_in_databases()]:
        raise ImproperlyConfigured(" ".join(faults))


def _in_the_key() -> Iterator[str]:
    key = os.environ.get("OBELUS_SECRET_KEY", "")
    if len(key) < SHORTEST_KEY or len(set(key)) < FEWEST_CHARACTERS:
        yield (
            f"With OBELUS_URL set, OBELUS_SECRET_KEY must be a random text of {SHORTEST_KEY} characters "
            "or more, the same on every machine. `openssl rand -hex 32` makes one."
        )


def _in_addresses(public_url: str) -> Iterator[str]:
    if _is_exposed(public_url):
        yield "Passwords and briefs would travel unencrypted. Give OBELUS_URL an https address."
    for variable in VENDOR_URLS:
        if _is_exposed(os.environ.get(variable, "").strip()):
            yield (
                f"Keys and briefs would travel unencrypted. Give {variable} an https address; "
                "a model on your own network goes in OBELUS_LOCAL_URL."
            )


def _in_mail() -> Iterator[str]:
    mail = environment.email()
    is_encrypted = mail.get("EMAIL_USE_TLS") or mail.get("EMAIL_USE_SSL")
    is_exposed = ".smtp." in mail["EMAIL_BACKEND"] and not (is_encrypted or _is_here(mail["EMAIL_HOST"]))
    if is_exposed or ".filebased." in mail["EMAIL_BACKEND"]:
        yield "Others could read the links in mail. Begin EMAIL_URL with smtp+tls://."


def _in_databases() -> Iterator[str]:
    for alias, database in environment.databases().items():
        options = database["OPTIONS"]
        hosts = options.get("hostaddr") or database["HOST"] or os.environ.get("PGHOST", "")
        mode = options.get("sslmode") or os.environ.get("PGSSLMODE")
        if mode in FALL_BACK_TO_PLAIN and not all(map(_is_here, hosts.split(","))):
            yield (
                f"{environment.DATABASE_VARIABLES[alias]} leads to another machine, perhaps unencrypted. "
                "End it with ?sslmode=verify-full, or ?sslmode=disable on a network that is Obelus's alone."
            )


def _is_exposed(url: str) -> bool:
    with suppress(ValueError):  # an address that cannot be read is refused where it is used
        return urlsplit(url).scheme == "http" and not _is_here(urlsplit(url).hostname)
    return False


def _is_here(host: str | None) -> bool:
    """Loopback, or the folder of a socket."""
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return not host or host == "localhost" or host.startswith("/")
