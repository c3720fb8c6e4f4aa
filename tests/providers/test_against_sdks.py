"""What the adapters assume, beside the SDKs' own lists. An upgrade that changes a list fails here."""

import inspect
import json
import re
import time
from email.utils import formatdate
from importlib import import_module
from typing import get_args

import anthropic
import httpx2
import openai
import pytest
from anthropic._data.deprecated_models import DEPRECATED_MODELS
from anthropic.types import shared
from openai.types.chat.chat_completion_chunk import Choice
from openai.types.responses import ResponseError

from providers import anthropic_adapter, openai_adapter
from providers.access import OPERATOR, Access
from providers.failures import classify
from providers.headers import retry_after_seconds
from providers.prices import cost_usd
from providers.simulator.calls import named_event
from providers.traits import can_search, catalogue, traits_of
from providers.types import Model, ProviderError, Usage
from tests.providers.calling import (
    GEMINI,
    GPT,
    KEY,
    LOCAL,
    REAL,
    SONNET,
    ask,
    canned,
    chat_stream,
    env_for,
    failure,
    with_gateway,
)

DEFAULTS = {
    Model(vendor, name)
    for table in ("roles", "economy")
    for vendor, roles in catalogue()[table].items()
    for name in roles.values()
}


def literals(annotation):
    return {annotation} if isinstance(annotation, str) else set().union(*map(literals, get_args(annotation)))


def shutdown_dates():
    notes = inspect.getsource(import_module("openai.types.shared.chat_model")).partition("Deprecated values")
    entries = [(entry, re.search(r"\d{4}-\d\d-\d\d(?=\.)", entry)) for entry in notes[2].split("\n- ")]
    return {name: day[0] for entry, day in entries if day for name in re.findall(r'"([\w.-]+)"', entry)}


@pytest.mark.parametrize("model", sorted(DEFAULTS, key=str), ids=str)
def test_a_default_model_is_current_and_has_every_price(model):
    named = {"anthropic": literals(anthropic.types.Model), "openai": literals(openai.types.ChatModel)}
    assert model.vendor == "gemini" or model.name in named[model.vendor]
    assert model.name not in DEPRECATED_MODELS | shutdown_dates()
    assert traits_of(model.name).listed
    for counted in ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens", "searches"):
        assert cost_usd(model, Usage(**{counted: 1000})) > 0


def test_a_model_that_is_named_as_searching_had_not_shut_down_when_the_list_was_written():
    dates = shutdown_dates()
    assert dates["o3"] == "2026-12-11"
    named = [name for name in catalogue()["search"]["openai"] if "*" not in name]
    assert [name for name in named if dates.get(name, "9999") < "2027"] == []
    assert all(can_search(model) for model in DEFAULTS if model.vendor != "gemini")


def test_every_thinking_setting_is_one_of_the_sdks():
    known = {
        name
        for config in get_args(anthropic.types.ThinkingConfigParam)
        for name in re.findall(r'type: Required\[Literal\["(\w+)"', inspect.getsource(config))
    }
    assert {entry["thinking_off"] for entry in catalogue()["traits"] if "thinking_off" in entry} <= known


def test_every_stop_reason_has_a_meaning():
    assert {*anthropic_adapter.STOPS, anthropic_adapter.OFF_SCHEMA} == literals(anthropic.types.StopReason)
    assert literals(Choice.model_fields["finish_reason"].annotation) == {
        reason for reason, stop in openai_adapter.STOPS.items() if stop
    }


def test_a_reply_that_missed_its_schema_is_paid_for_and_asked_again():
    stream = (
        named_event("message_start", message={"usage": {"input_tokens": 20}})
        + named_event("content_block_delta", delta={"type": "text_delta", "text": "{}"})
        + named_event(
            "message_delta", delta={"stop_reason": "schema_enforcement_failed"}, usage={"output_tokens": 9}
        )
    )
    with canned(200, stream) as vendor:
        error = failure(vendor, ask())
    assert (error.kind, error.retryable, error.usage) == ("off_schema", True, Usage(20, 0, 0, 9))


@pytest.mark.parametrize("reason", ["abort", "error"])
def test_a_reply_that_the_server_gave_up_on_is_not_whole(reason):
    with canned(200, chat_stream("The budget should", finish_reason=reason)) as vendor:
        assert failure(vendor, ask(LOCAL)).kind == "cut"


def test_every_anthropic_error_means_the_same_inside_a_stream_as_with_its_status():
    statuses = {
        "invalid_request_error": 400,
        "authentication_error": 401,
        "billing_error": 402,
        "permission_error": 403,
        "not_found_error": 404,
        "conflict_error": 409,
        "rate_limit_error": 429,
        "api_error": 500,
        "timeout_error": 504,
        "overloaded_error": 529,
    }
    assert set(statuses) == {name for name in literals(shared.ErrorType) if not name.startswith("memory_")}
    for name, status in statuses.items():
        assert classify(200, {"error": {"type": name}}) == classify(status, {}), name


def test_only_a_passing_failure_of_a_response_is_tried_again():
    codes = literals(ResponseError.model_fields["code"].annotation)
    kinds = {code: classify(200, {"code": code}) for code in codes}
    assert {code: kind for code, kind in kinds.items() if kind != "rejected"} == {
        "server_error": "server_error",
        "vector_store_timeout": "server_error",
        "rate_limit_exceeded": "rate_limit",
        "data_residency_mismatch": "forbidden",
    }


@pytest.mark.parametrize(
    ("details", "status", "kind"),
    [
        (shared.EnforcedSpendLimitReachedErrorDetails, 429, "quota"),
        (shared.RampLimitExceededErrorDetails, 429, "rate_limit"),
        (shared.OrganizationOnHoldErrorDetails, 400, "forbidden"),
        (shared.InferenceGeoRequiredErrorDetails, 400, "forbidden"),
        (shared.CMEKKeyDisabledErrorDetails, 400, "forbidden"),
        (shared.CMEKKeyNetworkBlockedErrorDetails, 400, "forbidden"),
        (shared.CMEKNotApprovedErrorDetails, 400, "forbidden"),
        (shared.CMEKKeyUnreachableErrorDetails, 400, "server_error"),
        (shared.CMEKContextUnavailableErrorDetails, 400, "server_error"),
        (shared.StorageNotReadyErrorDetails, 400, "server_error"),
    ],
)
def test_anthropics_details_say_whether_to_go_on(details, status, kind):
    [code] = literals(details.model_fields["error_code"].annotation)
    assert classify(status, {"error": {"details": {"error_code": code}}}) == kind


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        ({"code": "credit_balance_exhausted", "type": "insufficient_quota"}, "unpaid"),
        ({"code": "organization_usage_limit_exceeded"}, "quota"),
        ({"code": "project_spend_limit_exceeded"}, "quota"),
        ({"code": "slow_down", "type": "rate_limit_error"}, "rate_limit"),
        ({"code": "rate_limit_exceeded", "message": "Request too large for a model"}, "over_allowance"),
    ],
)
def test_openais_429s_are_told_apart(error, kind):
    assert classify(429, error) == kind


def test_a_status_is_retried_if_the_sdk_would_retry_it():
    client = anthropic.Anthropic(api_key=KEY)
    for status in range(400, 600):
        retryable = ProviderError("", classify(status, {})).retryable
        assert retryable == client._should_retry(httpx2.Response(status)), status


@pytest.mark.parametrize(
    ("status", "word", "retryable"), [(500, "false", False), (400, "true", True), (401, "true", False)]
)
def test_the_servers_word_on_retrying_is_taken_unless_the_key_is_bad(status, word, retryable):
    with canned(status, {}, {"X-Should-Retry": word}) as vendor:
        assert failure(vendor, ask()).retryable == retryable


def test_a_wait_is_read_as_the_sdk_reads_it():
    client = anthropic.Anthropic(api_key=KEY)
    for headers in (
        {"retry-after": "2", "retry-after-ms": "1250"},
        {"retry-after": "2.5", "retry-after-ms": "soon"},
        {"retry-after": formatdate(time.time() + 300, usegmt=True)},
    ):
        expected = client._parse_retry_after_header(httpx2.Headers(headers))
        assert retry_after_seconds(headers) == pytest.approx(expected, rel=0.05)


def test_gemini_names_its_wait_in_the_body():
    body = [{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "details": [{"retryDelay": "37s"}]}}]
    with canned(429, json.dumps(body)) as vendor:
        error = failure(vendor, ask(GEMINI))
    assert (error.kind, error.wait_seconds(1)) == ("rate_limit", 37)


@pytest.mark.parametrize(
    ("model", "access", "sent"),
    [
        (GPT, OPERATOR, ["org-operator", "proj-operator", "pass", "Bearer operator"]),
        (GPT, Access(False, (("openai", "sk-agency"),)), [None, None, "pass", "Bearer sk-agency"]),
        (GEMINI, OPERATOR, [None, None, None, f"Bearer {KEY}"]),
    ],
    ids=["operator", "agency", "gemini"],
)
def test_the_operators_openai_account_goes_only_with_its_key(monkeypatch, model, access, sent):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-operator")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-operator")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Proxy: pass\nAuthorization: Bearer operator")

    async def scenario(gateway):
        async with gateway.slot(ask(model), REAL, access) as send:
            await send(lambda text: None)

    with canned(200, chat_stream("Yes.")) as vendor:
        with_gateway(env_for(vendor.url), scenario)
    names = ("OpenAI-Organization", "OpenAI-Project", "X-Proxy", "Authorization")
    assert [vendor.headers_seen[0][name] for name in names] == sent


@pytest.mark.parametrize("model", [SONNET, GPT], ids=str)
def test_a_stream_that_is_not_text_is_cut(model):
    with canned(200, b"event: ping\ndata: \xff\xfe\n\n") as vendor:
        assert failure(vendor, ask(model)).kind == "cut"
