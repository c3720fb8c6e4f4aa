"""Anthropic's web search: a tool that runs on its side, in a turn that it may pause."""

import json
from typing import Any

from anthropic.types import RawContentBlockDelta, RawMessageStreamEvent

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

    def record(self, event: RawMessageStreamEvent) -> None:
        if event.type == "content_block_start":
            block = event.content_block
            self._blocks.append(block.to_dict())
            if block.type == "web_search_tool_result":
                self._attempt.searched("" if isinstance(block.content, list) else block.content.error_code)
        elif event.type == "content_block_delta" and self._blocks:
            self._complete(self._blocks[-1], event.delta)
        elif event.type == "message_delta" and event.delta.stop_reason == "pause_turn":
            self._paused = True
            self._pauses += 1

    @property
    def _searches_left(self) -> int:
        return self._attempt.request.searches - self._attempt.searches_made

    def _complete(self, block: dict[str, Any], delta: RawContentBlockDelta) -> None:
        if delta.type == "text_delta":
            block["text"] += delta.text
        elif delta.type == "thinking_delta":
            block["thinking"] += delta.thinking
        elif delta.type == "signature_delta":
            block["signature"] = delta.signature
        elif delta.type == "input_json_delta":
            block["partial_json"] = block.get("partial_json", "") + delta.partial_json
        elif delta.type == "citations_delta":
            block["citations"] = [*(block.get("citations") or ()), delta.citation.to_dict()]
            if delta.citation.type == "web_search_result_location":
                self._attempt.cite(delta.citation.url, delta.citation.title, delta.citation.cited_text)


def _whole(block: dict[str, Any]) -> dict[str, Any]:
    """A query is parsed only to be sent back: one that `max_tokens` cut short is not JSON."""
    if written := block.pop("partial_json", ""):
        block["input"] = json.loads(written)
    return block
