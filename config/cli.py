"""The entry point behind `obelus`, `./obelus` and `python manage.py`."""

import ast
import atexit
import gc
import os
import sys
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from config import APPS, ROOT

BAD_INPUT = 2
INTERRUPTED = 130  # what a shell reports for SIGINT
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, a fifth of a start goes on looking for garbage


def collect_less_often() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python walks every loaded module on its way out


def main() -> None:
    collect_less_often()
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(overview())
        case ["help", name]:
            run(name, ["--help"])
        case [name, *arguments]:
            try:
                run(name, arguments)
            except KeyboardInterrupt:
                sys.exit(INTERRUPTED)


def run(name: str, arguments: list[str]) -> None:
    if not find_spec("django"):
        refuse("This Python does not have Obelus's libraries. Run ./obelus, which installs them.")

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import get_commands, load_command_class

    from config.command import run_stock_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        refuse(str(error))

    app = get_commands().get(name)
    if app is None:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, own_commands(), n=1))
        refuse(f"There is no command {name!r}.{hint} `obelus --help` lists the commands.")
    command, argv = load_command_class(app, name), ["obelus", name, *arguments]
    if app in APPS:
        command.run_from_argv(argv)
    else:
        run_stock_command(command, argv)


def refuse(message: str) -> NoReturn:
    """End the process as every command does on bad input: one line, and no traceback."""
    print(" ".join(message.splitlines()), file=sys.stderr)
    sys.exit(BAD_INPUT)


def own_commands() -> dict[str, Path]:
    return {
        source.stem: source
        for app in APPS
        for source in ROOT.joinpath(*app.split("."), "management/commands").glob("[!_]*.py")
    }


def overview() -> str:
    rows = [f"  {name:<12}{summary(source)}" for name, source in sorted(own_commands().items())]
    return "\n".join(
        ["usage: obelus COMMAND [options]", "", *rows, "", "`obelus COMMAND --help` describes one command."]
    )


def summary(source: Path) -> str:
    """The first sentence of a command's `help`, read from its source: importing them all takes seconds."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        match node:
            case ast.Assign(targets=[ast.Name(id="help")], value=ast.Constant(value=str(text))):
                return text.split(". ")[0].removesuffix(".")
    return ""
