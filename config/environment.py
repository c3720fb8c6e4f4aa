"""Environment variables, checked and turned into settings."""

import math
import os
import re
import socket
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from config.home import generated_secret
from config.postgres import layout

# A tenant block never spans a wait, so a transaction idle for this long is a frozen process holding locks.
# The policies make cheap queries look dear, and compiling one takes longer than running it.
APP_SESSION_OPTIONS = "-c idle_in_transaction_session_timeout={}s -c jit=off"
IDLE_SECONDS = 30
DRIVER_IDLE_SECONDS = 8  # as long as a lease, since a frozen driver's locks keep its runs from the next
# A driver repeats a few statements, each by a key. Planning one takes longer than running it, and a plan kept
# from when a table was small must not read all of it once it has grown.
DRIVER_SESSION_OPTIONS = "-c plan_cache_mode=force_generic_plan -c enable_seqscan=off"
# A fifth of PostgreSQL's default of 100 connections, which leaves room for workers and other machines.
# It would otherwise back off for five minutes, and so could stay empty long after an outage had ended.
WEB_POOL = {"min_size": 2, "max_size": 20, "timeout": 10, "reconnect_timeout": 3}
# Without it the cluster would connect anew for each of its five polls a second.
CLUSTER_CONNECTION_SECONDS = 600
CONNECT_SECONDS = 10  # psycopg would wait over two minutes for a host that does not answer
SHORTEST_SECRET = 32  # 128 bits, even in hexadecimal
DATABASE_VARIABLES = {"default": "DATABASE_URL", "admin": "DATABASE_ADMIN_URL"}
OPENID_VARIABLES = {
    "issuer": "OBELUS_OIDC_ISSUER",
    "client_id": "OBELUS_OIDC_CLIENT_ID",
    "secret": "OBELUS_OIDC_SECRET",
}
# The provider's answers are believed because of the connection that they come over.
TRUSTED_ISSUER = re.compile(r"https://[^/]|http://(127\.0\.0\.1|localhost)(:\d+)?(/|$)")


def public_url() -> str:
    url = os.environ.get("OBELUS_URL", "").rstrip("/")
    try:
        parts = urlsplit(url)
        is_origin = parts.hostname and parts.port != 0 and url == f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        is_origin = False
    if url and not (is_origin and url.startswith(("http://", "https://"))):
        raise ImproperlyConfigured(
            f"OBELUS_URL is {url!r}. Give an address with no path, such as https://obelus.example.com."
        )
    return url


def secret_key() -> str:
    return os.environ.get("OBELUS_SECRET_KEY") or generated_secret()


def is_chosen(variable: str) -> bool:
    choice = os.environ.get(variable) or "no"
    if choice not in ("yes", "no"):
        raise ImproperlyConfigured(f"{variable} is {choice!r}. Give yes or no.")
    return choice == "yes"


def positive_number(variable: str, default: float) -> float:
    text = os.environ.get(variable)
    with suppress(ValueError):
        if 0 < (number := float(text or default)) < math.inf:
            return number
    raise ImproperlyConfigured(f"{variable} is {text!r}. Give a number above zero, such as {default}.")


def networks(variable: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part.strip()) for part in os.environ.get(variable, "").split(",") if part.strip()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{variable} must list networks such as 10.1.0.0/16: {error}.") from None


def modules(variable: str) -> list[str]:
    names = os.environ.get(variable, "").replace(",", " ").split()
    if lost := [name for name in names if not find_spec(name.partition(".")[0] or "?")]:
        raise ImproperlyConfigured(f"{variable} names {lost[0]}, which is not installed or on PYTHONPATH.")
    return names


def email() -> dict[str, Any]:
    try:
        return dict(Env.email_url_config(os.environ.get("EMAIL_URL") or "consolemail://"))
    except (ImproperlyConfigured, ValueError) as error:
        raise ImproperlyConfigured(
            "EMAIL_URL is not a mail server's address. Write it as smtp+tls://USER:PASSWORD@HOST:587."
        ) from error


def is_sign_up_open() -> bool:
    choice = os.environ.get("OBELUS_SIGN_UP") or "closed"
    if choice not in ("open", "closed"):
        raise ImproperlyConfigured(f"OBELUS_SIGN_UP is {choice!r}. Give open or closed.")
    return choice == "open"


def proxy_count(*, default: int) -> int:
    text = os.environ.get("OBELUS_PROXIES") or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(
            f"OBELUS_PROXIES is {text!r}. Give the number of proxies in front of Obelus, such as 1."
        )
    return int(text)


def openid_provider() -> dict[str, str]:
    """Empty when there is none."""
    given = {name: os.environ.get(variable, "") for name, variable in OPENID_VARIABLES.items()}
    if not any(given.values()):
        return {}
    if missing := [OPENID_VARIABLES[name] for name, value in given.items() if not value]:
        raise ImproperlyConfigured(f"OpenID Connect also needs {' and '.join(missing)}.")
    if not TRUSTED_ISSUER.match(given["issuer"]):
        raise ImproperlyConfigured(
            f"OBELUS_OIDC_ISSUER is {given['issuer']!r}. Give an https address, such as https://id.example.com."
        )
    name = os.environ.get("OBELUS_OIDC_NAME") or "single sign-on"
    return given | {"issuer": given["issuer"].rstrip("/"), "name": name}


def supervised_as() -> str:
    """`web`, `cluster` or `errands` in the supervisor's children, and otherwise empty."""
    return os.environ.get("OBELUS_PROCESS", "")


def log_style(*, production: bool) -> str:
    styles = ("json", "plain") if production else ("plain", "json", "debug")
    style = os.environ.get("OBELUS_LOGS") or styles[0]
    if style not in styles:
        raise ImproperlyConfigured(
            f"OBELUS_LOGS is {style!r}. Give json or plain; or, outside production, debug."
        )
    return style


def metrics_token() -> str:
    token = os.environ.get("OBELUS_METRICS_TOKEN", "")
    if token and len(token) < SHORTEST_SECRET:
        raise ImproperlyConfigured(
            f"OBELUS_METRICS_TOKEN must be a random text of {SHORTEST_SECRET} characters or more. "
            "`openssl rand -hex 32` makes one."
        )
    return token


def is_database_embedded() -> bool:
    return not os.environ.get("DATABASE_URL")


def databases() -> dict[str, dict[str, Any]]:
    """`default` is the app's restricted role. `admin` owns the tables, and is needed only to migrate."""
    has_admin_url = bool(os.environ.get("DATABASE_ADMIN_URL"))
    if is_database_embedded():
        if has_admin_url:
            raise ImproperlyConfigured(
                "DATABASE_ADMIN_URL is set without DATABASE_URL. Set both, or neither."
            )
        found = {"default": _embedded(layout.APP_ROLE), "admin": _embedded(layout.ADMIN_ROLE)}
    else:
        found = {"default": _outside("DATABASE_URL")}
        if has_admin_url:
            found["admin"] = _outside("DATABASE_ADMIN_URL")

    app = found["default"]
    app["CONN_HEALTH_CHECKS"] = True
    options = app["OPTIONS"]
    idle_seconds = DRIVER_IDLE_SECONDS if supervised_as() == "cluster" else IDLE_SECONDS
    options["options"] = f"{APP_SESSION_OPTIONS.format(idle_seconds)} {options.get('options', '')}".strip()
    match supervised_as():
        case "web":
            options["pool"] = WEB_POOL
        case "cluster" | "errands" as kind:
            app["CONN_MAX_AGE"] = CLUSTER_CONNECTION_SECONDS
            if kind == "cluster":
                options["options"] += f" {DRIVER_SESSION_OPTIONS}"
            # How any machine can count the clusters: see operations/workforce.py.
            options["application_name"] = f"obelus {kind} {os.getpid()} {socket.gethostname()}"
    return found


def _embedded(role: str) -> dict[str, Any]:
    return _database(dbname=layout.DATABASE, user=role, host=str(layout.socket_folder()), port=layout.PORT)


def _outside(variable: str) -> dict[str, Any]:
    try:
        parameters = conninfo_to_dict(os.environ[variable])  # libpq's own reading, so psql agrees with it
    except ProgrammingError:
        parameters = {}
    if not parameters.get("dbname"):  # the message leaves the value out: it may hold a password
        raise ImproperlyConfigured(
            f"{variable} is not a PostgreSQL address. Write it as postgres://USER:PASSWORD@HOST/DATABASE."
        )
    return _database(**parameters)


def _database(**parameters: Any) -> dict[str, Any]:
    """Django's form of libpq's connection parameters."""
    named = {key.upper(): parameters.pop(key, "") for key in ("user", "password", "host", "port")}
    name = parameters.pop("dbname")
    options = {"connect_timeout": CONNECT_SECONDS, **parameters}
    return {"ENGINE": "django.db.backends.postgresql", "NAME": name, **named, "OPTIONS": options}
