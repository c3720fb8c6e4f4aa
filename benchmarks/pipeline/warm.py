"""The `obelus` command with both SDKs loaded before its run begins, as they are in a worker."""

import os
from importlib import import_module

import django

from config.cli import main

WRITER_VARIABLE = "BENCHMARK_WRITER"  # the role that writes a verdict's sections, if not the usual one

if __name__ == "__main__":
    for name in ("anthropic.resources.messages", "openai.resources.chat", "genai_prices.data"):
        import_module(name)
    if role := os.environ.get(WRITER_VARIABLE):
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        vars(import_module("debates.verdict.writing")).update(WRITER=role, CLERK=role)
    main()
