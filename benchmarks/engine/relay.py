"""A format that does what `graph.py` does, and no more: it sends recorded requests, stage by stage.

Every reply is streamed to the event log, and each stage is a step. It builds no prompt and reads no reply.
"""

import json
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from config.home import home
from providers.simulator.anthropic_wire import AnthropicWire
from providers.simulator.openai_wire import OpenAIWire
from providers.traits import traits_of
from providers.types import Model
from runs.context import RunContext, fan_out
from runs.drafts import Speaker
from runs.formats import Format, register
from runs.outcomes import StepFailed
from runs.prompts import Prompt

NAME = "relay"


def order_file() -> Path:
    return home() / "relay.json"


class Recorded:
    """A request as it went over the wire, turned back into what a format asks for."""

    def __init__(self, step: str, body: dict[str, Any]) -> None:
        is_claude = body["model"].startswith("claude")
        call = (AnthropicWire if is_claude else OpenAIWire)(body).read()
        system, *shared, own = (block.text for block in call.blocks)
        self.step, self.model = step, Model("anthropic" if is_claude else "openai", call.model)
        self.prompt = Prompt(system, tuple(shared), own, any(block.marked for block in call.blocks))
        self.max_tokens = (call.max_tokens or 0) - traits_of(call.model).thinking_tokens
        self.schema = _model_with(call.schema) if call.schema else None


async def relay(run: RunContext) -> list[str]:
    recorded_mark, stages = _order()
    mark = await run.transact(lambda row: row.brief_version.text.split()[-1])

    @cache
    def own(text: str) -> str:
        return text.replace(recorded_mark, mark)

    async def ask(place: int, call: Recorded) -> str:
        prompt = replace(call.prompt, shared=tuple(map(own, call.prompt.shared)), own=own(call.prompt.own))
        speaker = Speaker(seat=call.step, name=call.step, place=place)
        return await run.ask(
            call.step,
            call.model,
            prompt,
            str,
            max_tokens=call.max_tokens,
            schema=call.schema,
            speaker=speaker,
        )

    async def hear(stage: list[Recorded]) -> list[str]:
        replies = await fan_out(ask(*each) for each in enumerate(stage))
        for reply in replies:
            if isinstance(reply, StepFailed):
                raise reply
        return list(map(str, replies))

    for number, stage in enumerate(stages):
        await run.step(f"stage.{number}", list[str], partial(hear, stage))
    return []


@cache
def _order() -> tuple[str, list[list[Recorded]]]:
    order = json.loads(order_file().read_text())
    return f"zq{order['mark']}.", [[Recorded(**call) for call in stage] for stage in order["stages"]]


def _model_with(schema: dict[str, Any]) -> type[BaseModel]:
    return type(schema["title"], (BaseModel,), {"model_json_schema": classmethod(lambda *_, **__: schema)})


register(Format(NAME, "Relay", "", (), (), relay, None, dict, (), lambda *_: None, lambda _: {}, {}))
