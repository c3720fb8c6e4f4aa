"""Pairing the things of two runs by what they say, since each run mints its own ids."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import product

from prose.segments import Prose

# The share of two wordings' weight that they must have in common: enough for another order and small words.
LEAST_LIKENESS = 0.5
# Where each has a word that the other run never uses, one thing may have replaced another: radio, cinema.
LEAST_LIKENESS_AFTER_A_SWAP = 0.8


def words_of(prose: Prose) -> frozenset[str]:
    """Without its figures, which are what may have changed, and without plurals."""
    words = re.findall(r"\w+", prose.spell(lambda _: " ").casefold())
    return frozenset(word.removesuffix("s") for word in words)


def paired(
    before: Mapping[str, Prose],
    after: Mapping[str, Prose],
    *,
    known: Mapping[str, str] | None = None,
    may_match: Callable[[str, str], bool] = lambda *_: True,
) -> dict[str, str]:
    """The key in `before` of each in `after` that has one. The likest go first; rare words count most."""
    old, new = ({key: words_of(prose) for key, prose in side.items()} for side in (before, after))
    counts = Counter(word for words in (*old.values(), *new.values()) for word in words)
    weights = {word: math.log(1 + (len(old) + len(new)) / count) for word, count in counts.items()}
    all_old, all_new = (frozenset[str]().union(*side.values()) for side in (old, new))

    def likeness(first: frozenset[str], second: frozenset[str]) -> float:
        whole = math.fsum(weights[word] for word in first | second)
        share = math.fsum(weights[word] for word in first & second) / whole if whole else 0
        is_a_swap = first - all_new and second - all_old
        return share if share >= (LEAST_LIKENESS_AFTER_A_SWAP if is_a_swap else LEAST_LIKENESS) else 0

    scores = {(a, b): likeness(old[a], new[b]) for a, b in product(old, new) if may_match(a, b)}
    likest = sorted((pair for pair in scores if scores[pair]), key=lambda p: -scores[p])
    pairs: dict[str, str] = {}
    for was, now in [*((was, now) for now, was in (known or {}).items()), *likest]:
        if now not in pairs and was not in pairs.values():
            pairs[now] = was
    return pairs
