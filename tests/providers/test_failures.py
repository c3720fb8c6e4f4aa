import asyncio
import socket
import traceback
from types import SimpleNamespace

import pytest

from providers.types import Usage, estimate_tokens
from tests.providers.calling import (
    GEMINI,
    GPT,
    KEY,
    LOCAL,
    LONG,
    SONNET,
    TEXT,
    ask,
    canned,
    chat_stream,
    env_for,
    failure,
    send,
    with_gateway,
)

both_sdks = pytest.mark.parametrize("model", [SONNET, GPT], ids=str)


@pytest.mark.parametrize("model", [SONNET, GPT, GEMINI], ids=str)
@pytest.mark.parametrize(
    ("fault", "advice", "retryable"),
    [
        ("error", "error of its own", True),
        ("rate_limit", "lower OBELUS_CONCURRENCY", True),
        ("overloaded", "is overloaded", True),
        ("bad_key", "_API_KEY", False),
        ("quota", "quota or spend limit", False),
        ("unknown_model", "OBELUS_MODELS", False),
    ],
)
def test_a_refused_call_says_what_to_do_and_costs_nothing(server, model, fault, advice, retryable):
    server.fail("*", fault)
    error = failure(server, ask(model))
    assert advice in str(error)
    assert (error.retryable, error.fatal) == (retryable, not retryable)
    assert (error.usage, error.simulated) == (Usage(), True)
    assert server.steps_called == ["turn"], "the SDK must not retry by itself"


@both_sdks
@pytest.mark.parametrize(
    ("fault", "kind"), [("cut", "cut"), ("silence", "stall"), ("overloaded_mid_stream", "overloaded")]
)
def test_a_broken_stream_keeps_its_text_and_estimates_its_cost(server, model, fault, kind):
    server.fail("turn", fault)
    error = failure(server, ask(model), OBELUS_STALL_SECONDS="1" if fault == "silence" else "")
    assert (error.kind, error.retryable, error.text) == (kind, True, TEXT[: len(TEXT) // 2])
    assert error.usage.estimated
    assert error.usage.input_tokens > 0
    assert error.usage.output_tokens == estimate_tokens(error.text)
    assert server.steps_finished == []


@both_sdks
def test_pings_are_not_silence(server, model):
    hold = server.hold("turn")

    def release_after_the_stall_limit(text):
        asyncio.get_running_loop().call_later(1.5, hold.release)

    env = env_for(server.url, OBELUS_STALL_SECONDS="1")
    assert (
        with_gateway(env, lambda gateway: send(gateway, ask(model), release_after_the_stall_limit)).text
        == TEXT
    )


def test_a_call_that_only_pings_meets_its_time_limit(server):
    server.hold("turn")
    error = failure(server, ask(SONNET), OBELUS_STALL_SECONDS="0.6")
    assert (error.kind, error.retryable, error.usage.estimated) == ("overran", False, True)


@both_sdks
@pytest.mark.parametrize("body", ["", "<html>A login page</html>", "event: message_start\ndata: {oops\n\n"])
def test_a_stream_without_a_stop_reason_is_not_a_reply(model, body):
    with canned(200, body) as vendor:
        assert failure(vendor, ask(model)).kind == "cut"


@both_sdks
def test_an_unreachable_server_is_named(model):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        error = failure(SimpleNamespace(url=f"http://user:secret@{host}"), ask(model))
    assert f"could not be reached at {host}" in str(error)
    assert "secret" not in str(error)
    assert (error.retryable, error.usage) == (True, Usage())


@pytest.mark.parametrize(
    ("model", "status", "body", "kind"),
    [
        (SONNET, 402, {"error": {"message": "Payment failed"}}, "unpaid"),
        (SONNET, 400, {"error": {"message": "Your credit balance is too low"}}, "unpaid"),
        (SONNET, 403, {"error": {"message": "Not permitted"}}, "forbidden"),
        (SONNET, 400, {"error": {"message": "prompt is too long: 1200000 tokens"}}, "prompt_too_long"),
        (SONNET, 429, {"error": {"details": {"error_code": "contract_spend_limit_reached"}}}, "quota"),
        (GPT, 400, {"error": {"code": "context_length_exceeded"}}, "prompt_too_long"),
        (GPT, 400, {"error": {"message": "Unknown parameter"}}, "rejected"),
        (GPT, 502, "<html>Bad gateway</html>", "server_error"),
        (GEMINI, 400, [{"error": {"message": "Please pass a valid API key"}}], "bad_key"),
        (LOCAL, 400, {"error": {"type": "exceed_context_size_error"}}, "prompt_too_long"),
    ],
)
def test_vendors_errors_are_told_apart(model, status, body, kind):
    with canned(status, body) as vendor:
        error = failure(vendor, ask(model))
    assert (error.kind, error.simulated) == (kind, False)


@both_sdks
@pytest.mark.parametrize("status", [400, 401])
def test_a_key_that_the_server_quotes_is_never_repeated(model, status):
    with canned(status, {"error": {"message": f"Something is wrong with {KEY}."}}) as vendor:
        error = failure(vendor, ask(model))
    assert KEY not in "".join(traceback.format_exception(error))


def test_a_prompt_that_was_silently_shortened_is_an_error():
    usage = {"prompt_tokens": 512, "completion_tokens": 2, "total_tokens": 514}
    with canned(200, chat_stream("Yes.", usage=usage)) as vendor:
        error = failure(vendor, ask(LOCAL, shared=(LONG,)))
    assert "read only part of the prompt" in str(error)
    assert (error.retryable, error.text, error.usage) == (False, "Yes.", Usage(512, 0, 0, 2))


@pytest.mark.parametrize(
    ("header", "least", "most"),
    [("7", 7, 7), ("0", 0, 0), ("86400", 600, 600), ("soon", 2, 4), ("nan", 2, 4)],
)
def test_the_wait_is_what_the_vendor_asked_or_else_a_back_off(header, least, most):
    with canned(429, {}, {"Retry-After": header}) as vendor:
        assert least <= failure(vendor, ask()).wait_seconds(3) <= most


def test_a_bug_in_the_callers_handler_is_not_blamed_on_the_vendor(server):
    with pytest.raises(ZeroDivisionError):
        with_gateway(env_for(server.url), lambda gateway: send(gateway, ask(), lambda text: 1 / 0))
