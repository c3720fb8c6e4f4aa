"""Seeing a run through from the command line, and reporting how it ended."""

import asyncio
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any
from uuid import UUID

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from briefs.actions import answer_run
from exports.editions import edition_of
from exports.markdown import to_markdown
from exports.run_json import to_json
from providers.profiles import Profile
from runs.actions import run_for, runs_for, stop_run
from runs.costs import dollars
from runs.driver import HEARTBEAT_SECONDS, work_shift
from runs.following import follow
from runs.management.terminal import Terminal
from runs.models import Limit, Run, Status
from runs.spending.estimates import estimate_of
from runs.spending.measurements import Size

EXIT_STATUS: dict[str, int] = {Status.DONE: 0, Status.WAITING: 3}  # any other end is 1


class AttendingCommand(AgencyCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the run as JSON")

    def attend(self, actor: Actor, run: Run, options: dict[str, Any]) -> None:
        terminal = Terminal()
        if run.is_active:
            terminal.console.print(f"Run {run.id}", style="dim")
        if run.status == Status.QUEUED and run.sitting == 1:
            with suppress(Refused), actor.tenant():
                size = Size(run.options, len(run.brief_version.text))
                estimate = estimate_of(run.format, Profile.from_json(run.profile), size)
                terminal.console.print(str(estimate), style="dim", soft_wrap=True)
        see_through(actor, run, terminal)
        while sys.stdin.isatty() and (answered := _answer_here(actor, run.id, terminal)):
            see_through(actor, answered, terminal)
        with actor.tenant():
            edition = edition_of(actor, run.id)
            run = runs_for(actor).get(pk=run.id)
            if options["as_json"]:
                self.stdout.write(to_json(edition))
            elif run.status in (Status.DONE, Status.PARTIAL):
                self.stdout.write(to_markdown(edition))
        for notice in edition.notices():
            if notice.kind == "held":
                terminal.console.print(edition.sheet.spell(notice.text), style="bold red", soft_wrap=True)
        terminal.console.print(_last_word(run, how_to_go_on(actor, run, options)), soft_wrap=True)
        if status := EXIT_STATUS.get(run.status, 1):
            sys.exit(status)


def see_through(actor: Actor, run: Run, terminal: Terminal) -> None:
    """Drives the run here, or watches if another process does. Ctrl-C stops it."""
    if not run.is_active:
        return
    try:
        with terminal.live():
            asyncio.run(_drive_and_watch(actor, run.id, run.last_seq, terminal))
    except KeyboardInterrupt:
        with suppress(Refused), actor.tenant():
            stop_run(actor, run.id)


def how_to_go_on(actor: Actor, run: Run, options: dict[str, Any]) -> str:
    agency = f" --agency {actor.organisation_id}" if options["agency"] else ""
    answer = f'To answer: obelus answer {run.id} "…"{agency}'
    resume = f"obelus resume {run.id}{agency}"
    if run.limit_reached == Limit.RUN:
        return f"To raise it and carry on: {resume} --limit DOLLARS"
    if run.limit_reached:
        return f"To raise it: obelus limits --month DOLLARS{agency}\nThen, or next month: {resume}"
    if run.invites:
        return f"{answer}\nTo carry on without a word: {resume}"
    return answer if run.status == Status.WAITING else f"To carry on: {resume}"


async def _drive_and_watch(actor: Actor, run_id: UUID, seen: int, terminal: Terminal) -> None:
    async def drive_whenever_free() -> None:
        while True:
            await work_shift(only=run_id)
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async with asyncio.TaskGroup() as group:
        driving = group.create_task(drive_whenever_free())
        async for events in follow(actor, run_id, seen, until_idle=True):
            for event in events:
                terminal.show(event)
        driving.cancel()


def _answer_here(actor: Actor, run_id: UUID, terminal: Terminal) -> Run | None:
    """The run, set going again. None if it asks nothing, or is left waiting."""
    while True:
        with actor.tenant():
            run = run_for(actor, run_id)
        if run.status != Status.WAITING or run.limit_reached:
            return run if run.is_active else None  # somebody else may have answered meanwhile
        hint = (
            "Enter alone carries on; Ctrl-D leaves it waiting."
            if run.invites
            else "Enter alone leaves it waiting."
        )
        answer = terminal.ask(run.question, hint)
        if answer is None or not (answer or run.invites):
            return None
        try:
            with actor.tenant():
                return answer_run(actor, run_id, answer)
        except Refused as refusal:
            terminal.console.print(str(refusal), style="yellow")


def _last_word(run: Run, way_on: str) -> str:
    if run.status == Status.WAITING:
        return f"{run.question}\n{way_on}"
    spent = f"{run.seconds:.0f} s, {dollars(run.cost_usd)}{' (simulated)' if run.simulated else ''}"
    if run.status == Status.DONE:
        return f"Done in {spent}. Run {run.id}"
    ended = f"{run.get_status_display()} after {spent}. {run.error}".strip()
    return f"{ended}\nNothing is lost. {way_on}"
