"""Whatever a person can do, a script can do: each action is found in the source, and seen to be called."""

import ast
import inspect
import traceback
from importlib import import_module

from django.db.models.signals import post_save

from accounts.actors import record
from accounts.models import AuditEntry
from config import APPS, ROOT
from tests.walk.api_routes import API_ROUTES

WITHOUT_A_ROUTE = {
    # No key is made for a client's user, and the agency must not be able to speak for its client.
    *(f"portal.briefing.{name}" for name in ("send_brief", "answer_points", "answer_question")),
    *(f"portal.responding.{name}" for name in ("comment", "confirm", "decide")),
    "portal.reading.download",
    # The command drives a tournament itself. Each debate is a run, which the API can start and stop.
    "debates.tournament.playing.play",
    "debates.tournament.playing.stop",
}


def test_the_api_reaches_every_action(scene):
    reached = set()

    def note_who_recorded(**_):
        reached.update(name_of(frame.f_globals, frame.f_code) for frame, _ in traceback.walk_stack(None))

    for route in API_ROUTES:
        caller = scene.callers["owner"]
        with scene.ready_for(route):
            post_save.connect(note_who_recorded, AuditEntry)
            try:
                scene.send(route, caller)
            finally:
                post_save.disconnect(note_who_recorded, AuditEntry)

    actions = {name_of(action.__globals__, action.__code__) for action in actions_in_the_source()}
    assert "runs.actions.stop_run" in actions
    assert actions - reached == WITHOUT_A_ROUTE


def name_of(module_globals, code):
    return f"{module_globals.get('__name__')}.{code.co_name}"


def actions_in_the_source():
    """They take an actor and lead to `record`. One that only other actions call is a part of those."""
    calls = list(calls_by_function())
    recording = {record}
    while more := {each for each, called in calls if each and called & recording} - recording:
        recording |= more
    recording = {each for each in recording if ".management." not in each.__module__}  # parts of a command
    acting = {
        each for each in recording - {record} if next(iter(inspect.signature(each).parameters), "") == "actor"
    }
    by_doors = {action for each, called in calls if each not in acting for action in called}
    parts = {action for each, called in calls if each in acting for action in called} - by_doors
    return acting - parts


def calls_by_function():
    """Each function, or None for a class, with the functions that it names."""
    for package in {app.partition(".")[0] for app in APPS}:
        for file in (ROOT / package).rglob("*.py"):
            if "migrations" in file.parts or "actor" not in (source := file.read_text()):
                continue
            module = import_module(
                ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            )
            for node in ast.parse(source).body:
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                    named = {function_at(part, module) for part in ast.walk(node)} - {None}
                    yield as_function(getattr(module, node.name)), named


def function_at(node, module):
    match node:
        case ast.Name(name):
            return as_function(vars(module).get(name))
        case ast.Attribute(ast.Name(owner), name) if inspect.ismodule(vars(module).get(owner)):
            return as_function(getattr(vars(module)[owner], name, None))
    return None


def as_function(value):
    return inspect.unwrap(value) if inspect.isfunction(value) else None
