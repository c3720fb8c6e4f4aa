"""What has been said in a run, arranged as its page shows it."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from debates.follow_ups import STAGE as FOLLOW_UP
from debates.seats import MEMBER
from runs.models import Remark

Record = dict[str, Any]


class Stage(NamedTuple):
    title: str
    note: str
    moments: list[list[Record]]  # in order. The turns of one moment were spoken at once


class FollowUp(NamedTuple):
    remark: Record
    question: Record | None  # its turn, once the panel has heard it
    answer: Record | None


@dataclass(frozen=True)
class Transcript:
    directions: list[Record]
    stages: list[Stage]
    flags: list[Record]
    unheard: list[Record]
    follow_ups: list[FollowUp]

    @classmethod
    def of(cls, records: dict[str, Any]) -> "Transcript":
        """From a format's records. One with no panel has none of these."""
        slots = sorted((*records.get("turns", ()), *records.get("absent", ())), key=itemgetter("place"))
        remarks = {f"remark.{remark['id']}": remark for remark in records.get("remarks", ())}
        names = {turn["seat"]: turn["name"] for turn in slots}
        turns = {
            turn["step"]: turn
            | {"opponents": [(seat, names.get(seat, seat)) for seat in turn.get("challenged", ())]}
            | {"remark": remarks.get(turn["step"])}
            for turn in slots
        }
        debated = (turn for turn in turns.values() if turn["stage"] != FOLLOW_UP)
        return cls(
            directions=[remark for remark in remarks.values() if remark["kind"] == Remark.Kind.DIRECTION],
            stages=[_stage(list(said)) for _, said in groupby(debated, itemgetter("round", "stage"))],
            flags=[flag | {"name": names[flag["missed_by"]]} for flag in records.get("flags", ())],
            unheard=[r for r in remarks.values() if not r["heard"] and r["kind"] != Remark.Kind.FOLLOW_UP],
            follow_ups=[
                FollowUp(remark, turns.get(step), turns.get(f"{step}.answer"))
                for step, remark in remarks.items()
                if remark["kind"] == Remark.Kind.FOLLOW_UP
            ],
        )


def _stage(turns: list[Record]) -> Stage:
    moments = [list(together) for _, together in groupby(turns, _moment_of)]
    return Stage(turns[0]["stage"], turns[0]["stage_note"], moments)


def _moment_of(turn: Record) -> str:
    """A turn's step is that of its moment, then its seat. Members speak one at a time."""
    step: str = turn["step"]
    return step if turn["seat"] == MEMBER else f"{step}.".rpartition(f".{turn['seat']}.")[0]
