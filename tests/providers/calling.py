"""Calls through a real gateway and the real SDKs."""

import asyncio
import json
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from providers.endpoints import URL_VARIABLES
from providers.gateway import Gateway
from providers.profiles import Profile, choose_profile
from providers.types import Model, ProviderError, Request

DEFAULTS = choose_profile({}, production=False).models
SONNET, OPUS, HAIKU, GPT = (DEFAULTS[role] for role in ("builder", "synthesiser", "utility", "adversary"))
GEMINI = choose_profile({"GEMINI_API_KEY": "unused"}, production=False).models["builder"]
LOCAL = Model("local", "smol")
REAL = Profile(DEFAULTS)

KEY = "sk-test-0123456789"
TEXT = (
    "A lead costs {A4|EUR 14}, so the budget buys {= B2 / A4|about 25,000} of them before the autumn is out."
)
LONG = "The brief, at length. " * 300  # enough to be cached
DEADLINE_SECONDS = 30


def ask(model=SONNET, **changes):
    return replace(
        Request(model, "strategy/turn", "You are a planner.", ("The brief.",), "Argue.", 500), **changes
    )


def env_for(url, **settings):
    """Every vendor at `url`, so that no test can reach a real one."""
    urls = {name: url if vendor == "anthropic" else f"{url}/v1" for vendor, name in URL_VARIABLES.items()}
    return urls | {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY, "GEMINI_API_KEY": KEY} | settings


def with_gateway(env, scenario, answer=lambda question: "From the built-in simulator."):
    async def run():
        gateway = Gateway(env, answer)
        try:
            return await asyncio.wait_for(scenario(gateway), DEADLINE_SECONDS)
        finally:
            await gateway.close()

    return asyncio.run(run())


async def send(gateway, request, on_text=lambda text: None, profile=REAL):
    async with gateway.slot(request, profile) as attempt:
        return await attempt(on_text)


def call(server, request, **settings):
    return with_gateway(env_for(server.url, **settings), lambda gateway: send(gateway, request))


def failure(server, request, **settings):
    with pytest.raises(ProviderError) as caught:
        call(server, request, **settings)
    return caught.value


def call_in_turn(server, *requests):
    async def scenario(gateway):
        return [await send(gateway, request) for request in requests]

    return with_gateway(env_for(server.url), scenario)


@contextmanager
def canned(status, body, headers=None):
    """A server with one response, for what vendors are reported to send and the simulator does not."""
    text = body if isinstance(body, str | bytes) else json.dumps(body)
    content = text.encode() if isinstance(text, str) else text

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.headers_seen.append(self.headers)
            self.send_response(status)
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.headers_seen = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def chat_stream(*texts, finish_reason="stop", usage=None):
    chunks = [{"choices": [{"delta": {"content": text}}]} for text in texts]
    chunks.append({"choices": [{"delta": {}, "finish_reason": finish_reason}], "usage": usage})
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
