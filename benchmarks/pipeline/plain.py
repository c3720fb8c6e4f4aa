"""Running the plain pipeline that matches one of Obelus's runs."""

from collections.abc import Mapping, Sequence
from functools import partial

from benchmarks.pipeline.ledger import Ledger
from benchmarks.pipeline.meter import Purse, metered
from benchmarks.pipeline.obelus import Made
from benchmarks.pipeline.orders import Stage, carry_out
from benchmarks.pipeline.plain_campaign import campaign_stages
from benchmarks.pipeline.plain_debate import debate_stages

COMPARED = ("strategy", "evaluate", "ideate", "campaign")


def stages_like(made: Made) -> list[Stage]:
    return list(campaign_stages(made) if made.format == "campaign" else debate_stages(made))


def run(
    made: Made,
    stages: Sequence[Stage],
    env: Mapping[str, str],
    purse: Purse,
    given: Mapping[str, str] | None = None,
) -> tuple[dict[str, str], Ledger]:
    today = made.data["created_at"][: len("YYYY-MM-DD")]
    return metered(env, purse, partial(carry_out, stages, made.brief, today, given=given))
