"""Obelus's own settings, and one more format."""

from config.settings import *  # noqa: F403
from config.settings import OBELUS_FORMATS

OBELUS_FORMATS.append("benchmarks.engine.relay")
