"""The little English grammar that the rules share."""

from collections.abc import Iterator

from prose.scanner.lexicon import lexicon
from prose.scanner.tokens import Token

DETERMINERS = lexicon("grammar", "determiners")
PREPOSITIONS = lexicon("grammar", "prepositions")
FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS) | lexicon("grammar", "function words")
ALSO_FOREIGN = lexicon("grammar", "also foreign")
HEDGES = lexicon("grammar", "hedges")
PEOPLE = lexicon("grammar", "people")
# Things that are measured, so that a number beside one is its value.
METRICS = lexicon("grammar", "metrics")
MEASURES = lexicon("grammar", "measures")
# "A four-person team" counts people; "a two-way street" counts nothing.
COUNTED_SINGULARS = lexicon("grammar", "counted singulars")
IRREGULAR_PLURALS = lexicon("grammar", "irregular plurals")
VERBS_IN_S = lexicon("grammar", "verbs in s")


def is_plural(token: Token) -> bool:
    key = token.key
    if key in IRREGULAR_PLURALS:
        return True
    return (
        len(key) > 2
        and key.endswith("s")
        and not key.endswith(("ss", "us", "is", "'s", "diabetes"))
        and key not in VERBS_IN_S
    )


def is_content(token: Token) -> bool:
    return token.is_word and token.key not in FUNCTION_WORDS and token.key not in VERBS_IN_S


def is_metric(token: Token) -> bool:
    """A known measure, or an acronym shaped like one: a cost per something, or a rate."""
    is_acronym = token.text.isupper() and len(token.text) > 2
    return token.key in METRICS or (is_acronym and (token.key[:2] == "cp" or token.key[-2:] in ("tr", "rr")))


def is_english(token: Token) -> bool:
    around = (*token.behind(6), *token.ahead(6))
    return any(other.key in FUNCTION_WORDS and other.key not in ALSO_FOREIGN for other in around)


def noun_phrase(last: Token) -> Iterator[Token]:
    """The words after a number that may say what it counts, up to the first plural."""
    for token in last.ahead(6):
        if token.joins or (token.key == "+" and token.glued):
            continue
        if not is_content(token) and not (token.is_word and (token.previous.joins or token.next.joins)):
            return
        yield token
        if is_plural(token) and not token.next.joins:
            return


def counted_noun(last: Token) -> Token | None:
    """The plural that the number ending at `last` counts: "donors" in "2025 active donors"."""
    for token in noun_phrase(last):
        if is_plural(token) or (token.key in ("ups", "ins") and token.previous.joins):
            return token
    return None
