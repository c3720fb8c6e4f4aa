"""Agreement that may only be one model agreeing with itself."""

from collections.abc import Mapping

from pydantic import BaseModel

from debates.panel import Panel


class Consensus(BaseModel):
    seats: list[str]  # their names
    backs: str


def suspect_consensus(panel: Panel, votes: Mapping[str, str]) -> list[Consensus]:
    """Each family whose voters, if it has several, all back the same. `votes` is by seat."""
    families: dict[str, list[str]] = {}
    for seat in votes:
        families.setdefault(panel.model_of(seat).family, []).append(seat)
    return [
        Consensus(seats=[panel.names[seat] for seat in seats], backs=votes[seats[0]])
        for seats in families.values()
        if len(seats) > 1 and len({votes[seat] for seat in seats}) == 1
    ]


def warnings_of(panel: Panel, votes: Mapping[str, str]) -> list[str]:
    """For a prompt, so it names no model."""
    return [
        panel.run.words("suspect", seats=", ".join(agreed.seats), choice=agreed.backs)
        for agreed in suspect_consensus(panel, votes)
    ]
