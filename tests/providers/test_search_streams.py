"""Searching streams that vendors and proxies can send, and the simulator does not."""

from providers.simulator.calls import named_event
from providers.types import Source
from tests.providers.calling import GPT, SONNET, ask, call, canned, failure

URL = "https://example.com/rents"
USE = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
RESULT = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []}
TOKENS = {"input_tokens": 50, "output_tokens": 9}


def text(words, *citations):
    cited = ({"type": "citations_delta", "citation": citation} for citation in citations)
    return [{"type": "text", "text": ""}, *cited, {"type": "text_delta", "text": words}]


def use(query_json):
    return [USE, {"type": "input_json_delta", "partial_json": query_json}]


def claude(*blocks, stop_reason="end_turn"):
    """Each block is its opening and then its deltas."""
    events = named_event("message_start", message={"usage": TOKENS})
    for index, (opening, *deltas) in enumerate(blocks):
        events += named_event("content_block_start", index=index, content_block=opening)
        events += "".join(named_event("content_block_delta", index=index, delta=delta) for delta in deltas)
        events += named_event("content_block_stop", index=index)
    return canned(
        200, events + named_event("message_delta", delta={"stop_reason": stop_reason}, usage=TOKENS)
    )


def gpt(*items, ending="response.completed", **response):
    events = "".join(named_event("response.output_item.done", item=item) for item in items)
    return canned(200, events + named_event(ending, response={"usage": TOKENS, **response}))


def web_call(action):
    return {"type": "web_search_call", "status": "completed", "action": {"type": action}}


def test_a_reply_with_no_search_in_it_has_no_sources():
    with claude(text(f"See {URL}.")) as server:
        reply = call(server, ask(SONNET, searches=2))
    assert (reply.text, reply.sources, reply.usage.searches) == (f"See {URL}.", (), 0)


def test_a_search_parts_paragraphs_and_a_citation_does_not():
    cited = {"type": "web_search_result_location", "url": URL, "title": None, "cited_text": "Up 9%."}
    blocks = [text("I will look."), use('{"query": "rents"}'), [RESULT], text("Rents "), text("rose.", cited)]
    with claude(*blocks) as server:
        reply = call(server, ask(SONNET, searches=2))
    assert (reply.text, reply.sources) == ("I will look.\n\nRents rose.", (Source(URL, "", "Up 9%."),))


def test_a_query_cut_short_is_a_truncated_reply():
    with claude(use('{"query": "ren'), stop_reason="max_tokens") as server:
        assert call(server, ask(SONNET, searches=2)).stop == "truncated"


def test_a_pause_is_not_continued_into_a_search_beyond_the_limit():
    query = use('{"query": "rents"}')
    with claude(query, [RESULT], query, stop_reason="pause_turn") as server:
        assert call(server, ask(SONNET, searches=1)).stop == "truncated"
    assert len(server.headers_seen) == 1


def test_openais_own_count_is_the_one_billed():
    with gpt(web_call("search"), tool_usage={"web_search": {"num_requests": 2}}) as server:
        assert call(server, ask(GPT, searches=3)).usage.searches == 2


def test_without_that_count_searches_are_counted_and_page_visits_are_not():
    with gpt(web_call("search"), web_call("open_page"), web_call("find_in_page")) as server:
        assert call(server, ask(GPT, searches=3)).usage.searches == 1


def test_a_response_that_fails_inside_a_200_is_an_error():
    cause = {"code": "server_error", "message": "The index is down."}
    with gpt(web_call("search"), ending="response.failed", error=cause) as server:
        error = failure(server, ask(GPT, searches=3))
    assert (error.kind, error.usage.searches, error.usage.input_tokens) == ("server_error", 1, 50)
    assert "The index is down." in str(error)
