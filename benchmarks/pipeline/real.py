"""Both sides on today's models, one run at a time, under one spend limit."""

import os
from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal

from accounts.agencies import local_owner
from benchmarks.pipeline import obelus, plain, tables
from benchmarks.pipeline.ledger import Ledger
from benchmarks.pipeline.meter import Purse, Stopped, chosen_models
from benchmarks.pipeline.tables import PLAIN
from runs.spending.actions import set_limits

CENT = Decimal("0.01")
OWN = "Obelus"


def measure(names: Sequence[str], limit_usd: Decimal) -> None:
    models = chosen_models(os.environ).models
    print("; ".join(f"{role}: {model}" for role, model in models.items()), end="\n\n", flush=True)
    purse, runs = Purse(limit_usd), []
    ledgers: dict[tuple[str, str], Ledger] = {}
    try:
        for name in names:
            runs.append(made := _own(name, purse))
            ledgers[name, OWN] = made.ledger
            if name in plain.COMPARED:
                ledgers[name, PLAIN] = plain.run(made, plain.stages_like(made), os.environ, purse)[1]
    finally:  # what was paid for is shown, even if the limit ends it
        both = [name for name, side in ledgers if side == PLAIN]
        print(tables.comparisons([n, *tables.compared(ledgers[n, PLAIN], ledgers[n, OWN])] for n in both))
        print(tables.tokens(ledgers))
        print(tables.table(("run", "numbers written", "bare", "wrong"), map(_numbers, runs)))
        simulated = " A simulator answered." * any(made.data["simulated"] for made in runs)
        print(f"Spent ${purse.taken_usd:.2f} of ${limit_usd}.{simulated}")


def _own(name: str, purse: Purse) -> obelus.Made:
    """Obelus's own run limit holds it to what is left."""
    if (left_usd := purse.left_usd.quantize(CENT, ROUND_DOWN)) < CENT:
        raise Stopped(f"Nothing is left of the limit of ${purse.limit_usd}.")
    owner = local_owner()
    with owner.tenant():
        set_limits(owner, run_usd=left_usd)
    made = obelus.run(name, os.environ)
    purse.taken_usd += made.ledger.cost_usd
    return made.finished()


def _numbers(made: obelus.Made) -> list[str]:
    """Before any repair, and outside turns, where a seat may give a bare estimate of its own."""
    counts = [manuscript.numbers for manuscript in made.manuscripts]
    written = sum(count.written for count in counts)
    faults = sum(count.bare for count in counts), sum(count.wrong for count in counts)
    return [made.format, str(written), *(f"{n} ({n / (written or 1):.1%})" for n in faults)]
