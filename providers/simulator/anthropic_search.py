"""Web search in Anthropic's protocol: the tool, the blocks that it adds, and a paused turn sent back."""

from uuid import uuid4

from providers.simulator.calls import Json, Search, require
from providers.types import Source

SEALED = "simulated"  # stands for what the vendor encrypts or signs, and wants back untouched


def may_search(body: Json) -> bool:
    tool = _tool(body)
    require(not tool or tool.get("max_uses") is None or tool["max_uses"] > 0, "max_uses must be at least 1.")
    return bool(tool) and body.get("tool_choice", {}).get("type") != "none"


def continues_a_search(body: Json) -> bool:
    last = body["messages"][-1]
    if last["role"] != "assistant" or isinstance(last["content"], str):
        return False
    kinds = [block["type"] for block in last["content"]]
    if "server_tool_use" not in kinds:
        return False
    require(_tool(body), "A paused turn needs the tool that it used.")
    require(all(map(_intact, last["content"])), "Send a paused turn back as it came.")
    return True


def search_blocks(search: Search | None) -> list[Json]:
    if search is None:
        return []
    use_id = f"srvtoolu_{uuid4().hex}"
    results = [
        {"type": "web_search_result", "url": each.url, "title": each.title, "encrypted_content": SEALED}
        for each in search.results
    ]
    error = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
    return [
        {"type": "server_tool_use", "id": use_id, "name": "web_search", "input": {"query": search.query}},
        {
            "type": "web_search_tool_result",
            "tool_use_id": use_id,
            "content": error if search.failed else results,
        },
    ]


def citation(source: Source) -> Json:
    return {
        "type": "web_search_result_location",
        "url": source.url,
        "title": source.title,
        "cited_text": source.excerpt,
        "encrypted_index": SEALED,
    }


def _tool(body: Json) -> Json | None:
    return next(
        (tool for tool in body.get("tools", ()) if tool.get("type", "").startswith("web_search_")), None
    )


def _intact(block: Json) -> bool:
    match block:
        case {"type": "thinking"}:
            return block.get("signature") == SEALED
        case {"type": "server_tool_use"}:
            return "query" in block["input"] and "partial_json" not in block
        case {"type": "web_search_tool_result", "content": list(results)}:
            return all(result.get("encrypted_content") == SEALED for result in results)
        case _:
            return True
