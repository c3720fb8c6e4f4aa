"""Every model in the formats that could be asked for as a reply, against each vendor's rules."""

import pkgutil
import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import anthropic
from pydantic import BaseModel

from config import ROOT
from departments.heads import Head
from exports import wording
from providers import anthropic_adapter, openai_adapter
from providers.schemas import schema_for
from providers.simulator.anthropic_wire import AnthropicWire
from providers.simulator.openai_wire import OpenAIWire
from tests.providers.calling import GEMINI, GPT, ask

PACKAGES = ("briefs", "debates", "departments", "provenance")
NAMED = re.compile(r"schema(?:_on_retry)?=([A-Z]\w+)(\[str\])?")


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def modules():
    found = (each for name in PACKAGES for each in pkgutil.walk_packages([str(ROOT / name)], f"{name}."))
    return [import_module(each.name) for each in found if "__main__" not in each.name]


def named_replies():
    """Among them are those kept for a retry, which a run on the simulator never sends."""
    for module in [*modules(), wording]:
        for name, of_text in NAMED.findall(Path(module.__file__).read_text()):
            yield getattr(module, name)[str] if of_text else getattr(module, name)


def possible_replies():
    """Some are only ever stored, and those that no dialect can express are left out."""
    found = []
    for model in descendants(BaseModel):
        if model.__module__.startswith(PACKAGES):
            with suppress(TypeError):
                shape = model[str] if len(model.__pydantic_generic_metadata__["parameters"]) == 1 else model
                schema_for(shape, "anthropic")
                found.append(shape)
    return found


def test_no_vendor_would_refuse_a_formats_schema():
    named = set(named_replies())  # first, since it imports them all
    replies = {*named, *descendants(Head), *possible_replies()}
    assert {"Audit", "Decision[str]", "Pitch[str]", "Revision"} <= {each.__name__ for each in replies}
    for shape in replies:
        AnthropicWire(anthropic_adapter._parameters(ask(schema=shape)) | {"thinking": {}}).read()
        for model in (GPT, GEMINI):
            body = openai_adapter._parameters(ask(model, schema=shape), model.vendor)
            OpenAIWire(body | {"stream": True}).read()
        schema = schema_for(shape, "anthropic")
        assert without_types(anthropic.transform_schema(schema)) == without_types(schema), shape


def without_types(node):
    """The SDK leaves out the type beside an enum, which is the one change that it may make."""
    if isinstance(node, list):
        return list(map(without_types, node))
    if isinstance(node, dict):
        return {key: without_types(each) for key, each in node.items() if key != "type" or "enum" not in node}
    return node
