import json

import pytest

from providers.endpoints import find_endpoint
from providers.prices import cost_usd
from providers.profiles import Profile, ProfileError, choose_profile
from providers.types import ROLES, Model, Usage

ANTHROPIC, OPENAI, GEMINI = ({f"{vendor}_API_KEY": "key"} for vendor in ("ANTHROPIC", "OPENAI", "GEMINI"))
LOCAL = {"OBELUS_LOCAL_URL": "http://127.0.0.1:8080"}


@pytest.mark.parametrize(
    ("env", "families"),
    [
        (ANTHROPIC | OPENAI | GEMINI, "Claude GPT Claude Claude"),
        (ANTHROPIC | GEMINI, "Claude Gemini Claude Claude"),
        (OPENAI | GEMINI, "GPT Gemini GPT GPT"),
        (ANTHROPIC | {"OPENAI_API_KEY": " "}, "Claude Claude Claude Claude"),
        (OPENAI, "GPT GPT GPT GPT"),
        (GEMINI, "Gemini Gemini Gemini Gemini"),
    ],
)
def test_the_keys_at_hand_fill_every_role_with_a_priced_model(env, families):
    profile = choose_profile(env, production=True)
    assert [profile.models[role].family for role in ROLES] == families.split()
    assert not profile.built_in_simulator
    assert all(cost_usd(model, Usage(output_tokens=1)) for model in profile.models.values())


def test_with_nothing_configured_the_default_models_are_simulated_except_in_production():
    default = choose_profile(ANTHROPIC | OPENAI, production=False).models
    assert choose_profile({}, production=False) == Profile(default, built_in_simulator=True)
    with pytest.raises(ProfileError, match="production never simulates"):
        choose_profile({}, production=True)


def test_a_named_role_wins_over_a_model_for_all():
    env = GEMINI | LOCAL | {"OBELUS_MODELS": "adversary = gemini:gemini-x, local:llama3:8b,"}
    profile = choose_profile(env, production=False)
    assert profile.models["adversary"] == Model("gemini", "gemini-x")
    assert profile.models["builder"] == Model("local", "llama3:8b")
    assert Profile.from_json(json.loads(json.dumps(profile.to_json()))) == profile


@pytest.mark.parametrize(
    "env",
    [
        LOCAL | {"OBELUS_MODELS": "local:smol"},
        {"OPENAI_BASE_URL": "http://127.0.0.1:8080/v1", "OBELUS_MODELS": "openai:smol"},
    ],
)
def test_a_local_server_needs_no_key_and_is_given_time(env):
    model = choose_profile(env, production=False).models["builder"]
    endpoint = find_endpoint(model, env)
    assert (model.family, endpoint.url, endpoint.stall_seconds) == ("smol", "http://127.0.0.1:8080/v1", 600)


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"OBELUS_MODELS": "smol"}, "Write VENDOR:NAME"),
        ({"OBELUS_MODELS": "judge=local:smol"}, "'judge' is not a role"),
        ({"OBELUS_MODELS": "local:a,local:b"}, "two models"),
        ({"OBELUS_MODELS": "local:smol"}, "Set OBELUS_LOCAL_URL"),
        ({"OBELUS_MODELS": "local:smol", "OBELUS_LOCAL_URL": "localhost:8080"}, "not a web address"),
        ({"OBELUS_MODELS": "local:smol", "OBELUS_LOCAL_URL": "http://host:port"}, "not a web address"),
        (LOCAL | {"OBELUS_MODELS": "builder=local:smol"}, "no model for adversary, synthesiser, utility"),
        (ANTHROPIC | {"OBELUS_MODELS": "adversary=gemini:x"}, "Set GEMINI_API_KEY"),
        (LOCAL, "OBELUS_LOCAL_URL is set, but no key or model is"),
        ({"OPENAI_API_KEY": "“key”"}, "Copy the key again"),
        (OPENAI | {"OBELUS_STALL_SECONDS": "0"}, "above zero"),
        (OPENAI | {"OBELUS_CONCURRENCY": "many"}, "OBELUS_CONCURRENCY is 'many'"),
        ({"OBELUS_PACE": "-1"}, "zero or more"),
    ],
)
def test_a_mistaken_setting_is_named(env, message):
    with pytest.raises(ProfileError, match=message):
        choose_profile(env, production=False)
