"""A pytest plugin, loaded before Django, that cuts the tests off from the developer's keys and data."""

import atexit
import gc
import os
import shutil
import tempfile

import pytest

from config.cli import OBJECTS_BETWEEN_COLLECTIONS

OUTSIDE_PREFIXES = ("ANTHROPIC_", "OPENAI_", "GEMINI_", "DATABASE_", "EMAIL_URL", "OBELUS_", "PG")
KEPT_PREFIX = "OBELUS_TEST_"  # for opt-in tests, such as the address of a local model

for name in list(os.environ):
    if name.startswith(OUTSIDE_PREFIXES) and not name.startswith(KEPT_PREFIX):
        del os.environ[name]

home = tempfile.mkdtemp(prefix="obelus-test-")
atexit.register(shutil.rmtree, home, ignore_errors=True)
os.environ.update(OBELUS_HOME=home, OBELUS_PACE="0", DJANGO_SETTINGS_MODULE="config.settings")

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as in every command

pytest.register_assert_rewrite("tests.config.processes")
