"""Obelus's side: a run made from the command line, and read back from the database."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import connections

from accounts.agencies import local_owner
from benchmarks.pipeline.delivered import Part, parts_of
from benchmarks.pipeline.ledger import Ledger, Paid
from benchmarks.pipeline.meter import Stopped
from benchmarks.pipeline.stopwatch import Stopwatch, covered_seconds
from benchmarks.running import sample_command
from briefs.samples import SAMPLES
from config import ROOT
from exports.editions import edition_of
from exports.run_json import to_json
from provenance.desk import Manuscript
from providers.simulator import Simulator
from providers.types import Usage
from runs.models import Call, Step
from saved.examples import examples
from saved.file import unpack
from saved.playback import Playback


@dataclass(frozen=True)
class Made:
    format: str
    brief: str
    ledger: Ledger
    data: dict[str, Any]  # the run's JSON
    parts: dict[str, Part]  # empty unless it finished
    manuscripts: Sequence[Manuscript]

    def finished(self) -> "Made":
        if self.data["status"] != "done":
            why = self.data["error"] or self.data["question"] or ""
            raise Stopped(f"Obelus's {self.format} is {self.data['status']}. {why}")
        return self


def run(name: str, env: Mapping[str, str], arguments: Sequence[str] = ()) -> Made:
    brief = ROOT / "samples" / f"{SAMPLES[name]}.txt"
    own = {variable: os.environ[variable] for variable in ("PATH", "OBELUS_HOME")}
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.pipeline.warm", *sample_command(name), *arguments],
        cwd=ROOT,
        env={**env, **own},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if not done.stdout:
        raise Stopped(f"Obelus's {name} did not start. {done.stderr}")
    try:
        return _read(name, brief.read_text(encoding="utf-8"), json.loads(done.stdout)["id"])
    finally:
        connections.close_all()  # this thread's


def play(name: str, pace: float, env: Mapping[str, str], arguments: Sequence[str] = ()) -> Made:
    """The example's replies, from a simulator of its own, so that no run reads another's cache."""
    playback = Playback.of(unpack(e.path.read_bytes()) for e in examples() if e.format == name)
    with Simulator(watch := Stopwatch(playback), pace, keep_requests=False) as simulator:
        made = run(name, {**env, **simulator.env}, arguments)
    if playback.unanswered:
        raise Stopped(f"No model has answered {', '.join(playback.unanswered)}. Record that format again.")
    return replace(made.finished(), ledger=replace(made.ledger, model_seconds=covered_seconds(watch.spans)))


def _read(name: str, brief: str, run_id: str) -> Made:
    owner = local_owner()
    with owner.tenant():
        edition = edition_of(owner, run_id)
        calls = [_paid(call) for call in Call.objects.filter(run=run_id).order_by("pk")]
        steps = Step.objects.filter(run=run_id, key__endswith=".manuscript")
        return Made(
            name,
            brief,
            Ledger(edition.run.seconds, calls),
            json.loads(to_json(edition)),
            parts_of(edition) if edition.document else {},
            [Manuscript.model_validate_json(step.output) for step in steps],
        )


def _paid(call: Call) -> Paid:
    usage = Usage(call.input_tokens, call.cache_read_tokens, call.cache_write_tokens, call.output_tokens)
    span = call.sent_at.timestamp(), call.seconds or 0
    return Paid(call.step, call.vendor, usage, call.counted_usd, *span, call.reply)
