"""Anthropic's web search: a tool that runs on its side, in a turn that it may pause."""

import json
from typing import Any

from providers.attempt import Attempt

# Later versions filter their results by running code, which not every model can do.
TOOL = {"type": "web_search_20250305", "name": "web_search"}
MOST_PAUSES = 3  # each continuation pays again to read every result so far


class SearchingTurn:
    """Tells the attempt of searches and citations, and keeps every block to send back after a pause."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._blocks: list[dict[str, Any]] = []
        self._pauses = 0
        self._paused = False

    @property
    def can_continue(self) -> bool:
        if not (self._paused and self._blocks and self._pauses <= MOST_PAUSES):
            return False
        # A search that the pause left waiting would be made, whatever the next request allowed.
        return self._searches_left > 0 or self._blocks[-1]["type"] != "server_tool_use"

    def extend(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """The turn's next request. `max_uses` counts afresh in each, and the tool must stay to the end."""
        self._paused = False
        extended = parameters | {"tools": [TOOL | {"max_uses": max(self._searches_left, 1)}]}
        if self._searches_left <= 0:
            extended["tool_choice"] = {"type": "none"}
        if said := [
            _whole(block) for block in self._blocks if block["type"] != "text" or block["text"].strip()
        ]:
            extended["messages"] = [*parameters["messages"], {"role": "assistant", "content": said}]
        return extended

    def record(self, event: object) -> None:
        match event:
            case {"type": "content_block_start", "content_block": dict(block)}:
                self._blocks.append(block)
                if block["type"] == "web_search_tool_result":
                    found = block["content"]
                    self._attempt.searched("" if isinstance(found, list) else found["error_code"])
            case {"type": "content_block_delta", "delta": delta} if self._blocks:
                self._complete(self._blocks[-1], delta)
            case {"type": "message_delta", "delta": {"stop_reason": "pause_turn"}}:
                self._paused = True
                self._pauses += 1

    @property
    def _searches_left(self) -> int:
        return self._attempt.request.searches - self._attempt.searches_made

    def _complete(self, block: dict[str, Any], delta: object) -> None:
        match delta:
            case {"type": "text_delta", "text": text}:
                block["text"] += text
            case {"type": "thinking_delta", "thinking": thinking}:
                block["thinking"] += thinking
            case {"type": "signature_delta", "signature": signature}:
                block["signature"] = signature
            case {"type": "input_json_delta", "partial_json": piece}:
                block["partial_json"] = block.get("partial_json", "") + piece
            case {"type": "citations_delta", "citation": dict(cited)}:
                block["citations"] = [*(block.get("citations") or ()), cited]
                if cited.get("type") == "web_search_result_location":
                    self._attempt.cite(cited.get("url"), cited.get("title"), cited.get("cited_text"))


def _whole(block: dict[str, Any]) -> dict[str, Any]:
    """A query is parsed only to be sent back: one that `max_tokens` cut short is not JSON."""
    if written := block.pop("partial_json", ""):
        block["input"] = json.loads(written)
    return block
