"""What the simulator says of a model: one object that reads as Anthropic's answer and as OpenAI's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aiohttp import web

if TYPE_CHECKING:
    from providers.simulator.simulator import Simulator


async def describe_model(simulator: Simulator, request: web.Request) -> web.Response:
    name = request.match_info["name"]
    scripted = simulator.script.models.get(name, {})
    if isinstance(scripted, int):
        return web.json_response({"type": "error", "error": {"message": "As scripted."}}, status=scripted)
    anthropic = {"type": "model", "display_name": name, "created_at": "1970-01-01T00:00:00Z"}
    openai = {"object": "model", "owned_by": "simulator", "created": 0}
    return web.json_response({"id": name, "lifecycle": "active", **anthropic, **openai, **scripted})
