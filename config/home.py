"""OBELUS_HOME: the folder that holds the embedded database, the generated secret and the last address."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def is_root() -> bool:
    return os.geteuid() == 0


def home() -> Path:
    if chosen := os.environ.get("OBELUS_HOME"):
        return Path(chosen).expanduser().resolve()
    # Root's own data folder is closed to the user that PostgreSQL runs as.
    return Path("/var/lib/obelus") if is_root() else platformdirs.user_data_path("obelus").resolve()


def make_home() -> Path:
    folder = home()
    try:
        # Under root, PostgreSQL's user passes through the folder but cannot list it.
        folder.mkdir(mode=0o711 if is_root() else 0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable_home(error) from error
    return folder


def generated_secret() -> str:
    file = make_home() / "secret-key"
    try:
        if not file.exists():
            # Linking a finished 0600 draft means that commands starting together agree on one whole key.
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(48), file=draft, flush=True)
                os.fsync(draft.fileno())
                file.hardlink_to(draft.name)
        return file.read_text().strip()
    except OSError as error:
        raise unusable_home(error) from error


def replace_generated_secret(secret: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=make_home(), delete=False) as draft:
        print(secret, file=draft, flush=True)
        os.fsync(draft.fileno())
    Path(draft.name).replace(home() / "secret-key")


def record_address(url: str) -> None:
    (make_home() / "address").write_text(url)


def last_address() -> str:
    """The base URL that `up` last served, without a trailing slash."""
    file = home() / "address"
    return file.read_text() if file.exists() else DEFAULT_ADDRESS


def unusable_home(error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Obelus cannot keep its data in {home()}: {error.strerror}. "
        "Set OBELUS_HOME to a folder that you can write to."
    )
