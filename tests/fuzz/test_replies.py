"""Every reader of every format, in a real run, which then goes on with a mutant that the reader accepted."""

import random
from contextlib import suppress

from briefs.samples import SAMPLES, sample_for
from runs import context
from runs.replies import Unreadable
from tests.cast import QUICK
from tests.fuzz.mutants import MARKUP, mutant, replies
from tests.fuzz.opening import assert_it_opens

SHORTEST = {"strategy": QUICK, "panel": {"depth": "quick"}}


def test_a_reply_is_refused_or_is_stored_and_printed(agency, monkeypatch, caplog, effort):
    whole_text, read_reply = context._whole_text, context._read
    written, step = {(name, key): reply for name, key, reply in replies()}, {}

    def note_the_step(key, reply, request):
        step["key"] = key
        return whole_text(key, reply, request)

    def read_mutants(read, text):
        chance, accepted = random.Random(f"{seed} {step['key']}"), text  # siblings come in any order
        for _ in range(effort(2, 12)):
            with suppress(Unreadable):
                read_reply(
                    read,
                    changed := mutant(chance.choice([written.get((name, step["key"]), text), text]), chance),
                )
                accepted = changed
        return read_reply(read, accepted)

    monkeypatch.setattr(context, "_whole_text", note_the_step)
    monkeypatch.setattr(context, "_read", read_mutants)
    for seed, name in enumerate(effort(["strategy"], [*SAMPLES] * 2), effort.seed):
        brief = mutant(sample_for(name), random.Random(seed), [piece for piece in MARKUP if piece != "\x1b"])
        run = agency.run(brief, SHORTEST.get(name, {}), name).run

        assert "fault of its own" not in run.error, run.error + caplog.text
        # A reader that trips is logged. So is the simulator, when a mutant leaves it nothing to build on.
        assert not [record.message for record in caplog.records if record.name.startswith("runs.")]
        assert_it_opens(agency, run, in_every_type=effort.is_long)
