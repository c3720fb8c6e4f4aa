"""Starting from earlier work, a strategy or a package: its registers come along with the very same ids."""

from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from debates.minutes import minutes_of
from debates.models import Turn
from debates.panel import Panel
from departments import models
from departments.claims import Restrictions
from departments.findings import CODE, Finding
from departments.firm import Firm
from departments.records import package_of
from provenance.models import Assumption, Figure
from provenance.register import Minted
from provenance.rows import load_sheet
from runs.models import Run, Step

Row = TypeVar("Row", bound=Model)

SHARED_STEPS = ("intake", "stated", "facts")  # both runs read one version of the brief, so these still hold
INHERITED = "inherited"


async def take_up_strategy(room: Panel, strategy_id: UUID) -> None:
    def read(run: Run) -> tuple[Minted, list[str]]:
        sheet = load_sheet(run.id)  # the copy: a follow-up may have added to the strategy's since
        minted = Minted(figures=list(sheet.figures.values()), entries=list(sheet.entries.values()))
        minutes = minutes_of(Run.objects.get(pk=strategy_id))
        assert minutes  # it is finished
        return minted, [block for block in minutes.record if block.startswith(("<audit>", "<decision>"))]

    minted, decided = await room.run.step(
        INHERITED, tuple[Minted, list[str]], partial(room.run.transact, read)
    )
    room.register.keep(minted)
    room.record += [*decided, room.run.words("strategy")]


async def take_up_flags(firm: Firm) -> None:
    """A rerun sets work aside, but no claim, ban or objection that was raised against it."""
    register = firm.room.register

    def read(run: Run) -> tuple[Restrictions, Minted, list[Finding]]:
        package, sheet = package_of(run), load_sheet(run.id)
        assert package  # only a delivered campaign is rerun
        cited = Minted(
            figures=[figure for ref, figure in sheet.figures.items() if ref not in register.figures],
            entries=[entry for ref, entry in sheet.entries.items() if ref not in register.entries],
        )
        raised = models.Review.objects.filter(run=run, take__lt=firm.take).values_list("findings", flat=True)
        return package.registers, cited, [Finding(**f) for each in raised for f in each if f["by"] != CODE]

    registers, minted, firm.set_aside = await firm.run.step(
        firm.key("flags", firm.department),
        tuple[Restrictions, Minted, list[Finding]],
        partial(firm.run.transact, read),
    )
    register.keep(minted)
    firm.restrict(registers)


def copy_register(strategy_id: UUID, run: Run) -> None:
    """In the transaction that starts `run`."""
    entries = Assumption.objects.filter(run_id=strategy_id)
    _copy_rows(Turn.objects.filter(run_id=strategy_id, key__in=entries.values("turn")), run=run, remark=None)
    _copy_rows(entries, run=run)
    _copy_rows(Figure.objects.filter(run_id=strategy_id), run=run)
    _copy_rows(Step.objects.filter(run_id=strategy_id, key__in=SHARED_STEPS), run=run)


def _copy_rows(rows: QuerySet[Row], **changes: Any) -> None:
    copies = list(rows.order_by("pk"))
    for row in copies:
        for name, value in {"pk": None, **changes}.items():
            setattr(row, name, value)
    rows.bulk_create(copies)
