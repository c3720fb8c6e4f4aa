"""The debate in LangGraph, as its guides would have it. It runs in an environment without Obelus.

A node for each call streams through the vendor's SDK, and writes each piece to the graph's custom stream.
The PostgreSQL checkpointer stores the replies. The prompts are given, and no reply is read or checked.
It reads its order, warms up and answers; then on a second line it runs the debates and says what they cost.
"""

import asyncio
import json
import operator
import sys
import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any, TypedDict

import anthropic
import openai
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.config import get_stream_writer
from langgraph.graph import START, StateGraph
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

ORDER = json.loads(sys.stdin.readline())
claude, gpt = anthropic.AsyncAnthropic(), openai.AsyncOpenAI()


class State(TypedDict):
    mark: str
    replies: Annotated[list[str], operator.add]


async def pieces(step: str, body: dict[str, Any]) -> AsyncIterator[str]:
    headers = {"X-Obelus-Step": f"strategy/{step}"}
    if body["model"].startswith("claude"):
        async for event in await claude.messages.create(**body, extra_headers=headers):
            if event.type == "content_block_delta" and event.delta.type == "text_delta":
                yield event.delta.text
    else:
        async for chunk in await gpt.chat.completions.create(**body, extra_headers=headers):
            if chunk.choices and chunk.choices[0].delta.content:
                yield chunk.choices[0].delta.content


async def speak(step: str, bodies: dict[str, dict[str, Any]], state: State) -> dict[str, list[str]]:
    write, said = get_stream_writer(), []
    async for piece in pieces(step, bodies[state["mark"]]):
        write({"step": step, "text": piece})
        said.append(piece)
    return {"replies": ["".join(said)]}


def debate() -> StateGraph:
    graph, before = StateGraph(State), None
    for number, stage in enumerate(ORDER["stages"]):
        names = [f"{number}.{place}" for place in range(len(stage))]
        for name, call in zip(names, stage, strict=True):
            body, recorded = json.dumps(call["body"]), f"zq{ORDER['mark']}."
            bodies = {mark: json.loads(body.replace(recorded, f"zq{mark}.")) for mark in ORDER["marks"]}
            graph.add_node(name, partial(speak, call["step"], bodies))
            graph.add_edge(before or START, name)
        before = names
    return graph


async def main() -> None:
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool(ORDER["database"], kwargs=options, open=False) as pool:
        await (saver := AsyncPostgresSaver(pool)).setup()
        graph = debate().compile(checkpointer=saver)

        async def run(mark: str, delay_seconds: float) -> int:
            await asyncio.sleep(delay_seconds)
            thread = {"configurable": {"thread_id": mark}}
            stream = graph.astream({"mark": mark, "replies": []}, thread, stream_mode=["custom", "updates"])
            return sum([mode == "updates" async for mode, _ in stream])

        warming, *marks = ORDER["marks"]
        print(json.dumps({"calls": await run(warming, 0)}), flush=True)
        await asyncio.to_thread(sys.stdin.readline)
        started, gap_seconds = time.process_time(), ORDER["over_seconds"] / len(marks)
        calls = await asyncio.gather(*(run(mark, place * gap_seconds) for place, mark in enumerate(marks)))
        print(json.dumps({"calls": sum(calls), "cpu_seconds": time.process_time() - started}), flush=True)
        await asyncio.to_thread(sys.stdin.readline)  # its sessions stay until PostgreSQL's time has been read


asyncio.run(main())
