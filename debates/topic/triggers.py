"""What code sees in a debate, whatever its moderator makes of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from debates.topic.sitting import Spoken
from prose.segments import Prose
from prose.sentences import stems

# In a model-written debate no new argument took over 47% from an earlier one, and rewordings took about 64%.
REPEATED_SHARE = 0.6
DIRECTION = {"for": 1, "mixed": 0, "against": -1}


def of_one_mind(latest: Mapping[str, Spoken]) -> bool:
    return _on_one_side(latest.values())


def _on_one_side(turns: Iterable[Spoken]) -> bool:
    """Those between the sides may want quite different things, so code cannot say that they agree."""
    return {turn.shape.side for turn in turns} in ({"for"}, {"against"})


def opponents(latest: Mapping[str, Spoken], first: str | None, second: str | None) -> tuple[str, str]:
    """The moderator's pair if they differ, or if nobody does; otherwise the two who stand furthest apart."""
    if first and second and first != second:  # noqa: SIM102
        if not _on_one_side([latest[first], latest[second]]) or of_one_mind(latest):
            return first, second

    def distance(pair: tuple[str, str]) -> tuple[int, int]:
        one, other = (latest[seat] for seat in pair)
        apart = abs(DIRECTION[one.shape.side] - DIRECTION[other.shape.side])
        return apart, (one.confidence or 0) + (other.confidence or 0)

    return max(combinations(latest, 2), key=distance)


def the_quiet(roster: Sequence[str], turns: Sequence[Spoken], clashes: Collection[str]) -> list[str]:
    """Those who have had no turn in any of these clashes."""
    heard = {turn.seat for turn in turns if turn.stage in clashes}
    return [seat for seat in roster if seat not in heard]


def is_looping(turns: Sequence[Spoken]) -> bool:
    """Whether the last turn only says again what its speaker, or anyone in this round, has said."""
    *earlier, last = turns
    echoed = (turn for turn in earlier if turn.seat == last.seat or turn.round == last.round)
    return any(repeats(_words(last.reasoning), _words(turn.reasoning)) for turn in echoed)


def repeats(new: str, old: str) -> bool:
    words = set(stems(new))
    return bool(words) and len(words & set(stems(old))) >= REPEATED_SHARE * len(words)


def _words(prose: Prose) -> str:
    return prose.spell(lambda _: " ")
