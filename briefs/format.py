"""Extraction as a format, so that it is ledgered, limited and resumed like any other run."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from briefs.extracted import Extracted, faults_in
from briefs.extraction import STEP
from briefs.intake import PROMPTS
from briefs.uploads.scans import read_scans
from runs.context import RunContext
from runs.formats import Format, register
from runs.models import EXTRACTION
from runs.options import settle_all
from runs.prompts import Prompt, quoted
from runs.replies import read_json

LONGEST_REPLY_TOKENS = 3_000  # twice what fourteen dates and benchmarks take, with every other point


async def extract(run: RunContext) -> Sequence[str]:
    await read_scans(run)
    text = await run.transact(lambda row: row.brief_version.source)

    async def ask() -> Extracted:
        return await run.ask(
            STEP,
            "utility",
            Prompt(run.words("extract"), (), quoted("brief", text)),
            partial(read_json, Extracted),
            max_tokens=LONGEST_REPLY_TOKENS,
            schema=Extracted,
            review=partial(faults_in, text),
        )

    await run.step(STEP, Extracted, ask)
    return ()


def simulate(step: str, prompt: str) -> str:
    # By name, since a real run never loads the simulator.
    return str(import_module("debates.simulated.intake.extraction").reply_to(prompt))


register(
    Format(
        name=EXTRACTION,
        title="Extraction",
        answers="What does the brief say, and what does it leave out?",
        needs=(),
        options=(),
        function=extract,
        follow_up=None,
        settle_options=partial(settle_all, "Extraction", ()),
        prompt_folders=(PROMPTS,),
        simulate=simulate,
        records=lambda _: {},
        pages={},
        offered=False,
    )
)
