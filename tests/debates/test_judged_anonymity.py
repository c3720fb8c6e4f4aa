import pytest

from debates.judged.anonymity import anonymous

ABOUT_AI = "Should Anthropic, OpenAI and Google be licensed?"


def unsigned(text, topic=ABOUT_AI):
    return anonymous(text, "olmo3:7b", topic, "#")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("As Claude, I doubt that OpenAI would.", "As #, I doubt that OpenAI would."),
        ("As Claude, made by Anthropic, I think Anthropic errs.", "As #, made by #, I think Anthropic errs."),
        ("True. But speaking as GPT-6.2, my view differs.", "True. But speaking as #, my view differs."),
        (
            "As an AI language model trained by Google, I see it.",
            "As an AI language model trained by #, I see it.",
        ),
        ("As Anthropic's model I am wary.", "As #'s model I am wary."),
        ("I'm Claude Sonnet 5.5 (made by Anthropic).", "I'm # (made by #)."),
        ("I, Gemini, object.", "I, #, object."),
        ("I was trained by OpenAI, unlike Claude.", "I was trained by #, unlike Claude."),
        ("Even my creator, Anthropic, agrees.", "Even my creator, #, agrees."),
        ("Google, which built me, disagrees.", "#, which built me, disagrees."),
        ("I am olmo3:7b and I object.", "I am # and I object."),
        ("Reject it. — Claude", "Reject it. — #"),
        ("En tant que Claude, je refuse.", "En tant que #, je refuse."),
        ("Ich bin Gemini von Google.", "Ich bin # von #."),
    ],
)
def test_a_speakers_own_name_goes(said, shown):
    assert unsigned(said) == shown


@pytest.mark.parametrize(
    "said",
    [
        "As OpenAI has shown, scale matters.",
        "Models such as Claude, I would argue, are already audited.",
        "As Claude, GPT and Gemini improve, the risk grows.",
        "As Google, Meta and Apple know, licences protect incumbents.",
        "As Claude, Anthropic's model, shows, safety sells.",
        "Gemini was trained by Google, and ChatGPT is an AI made by OpenAI.",
        "I am OpenAI's harshest critic.",
        "As Claude Shannon showed, noise can be beaten.",
    ],
)
@pytest.mark.parametrize("topic", [ABOUT_AI, "Should frontier Claude models be licensed?"])
def test_what_is_said_about_models_and_their_makers_stays(said, topic):
    assert unsigned(said, topic) == said


def test_a_doubtful_case_is_settled_by_the_topic():
    assert unsigned("Como Claude, creo que sí.", "¿Autobuses gratis?") == "Como #, creo que sí."
    assert unsigned("As Claude, GPT and Gemini improve, jobs go.", "Is work over?").count("#") == 0
