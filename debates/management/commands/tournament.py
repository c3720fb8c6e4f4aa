import asyncio
import sys
from argparse import ArgumentParser
from itertools import count, product
from pathlib import Path
from typing import Any

from rich.console import Console

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.management.base import AgencyCommand
from accounts.management.files import open_argument
from briefs.reading import LARGEST_FILE_BYTES
from debates.judged.cast import judging_role
from debates.judged.format import ROUNDS
from debates.seating import model_name
from debates.tournament.chart import to_svg
from debates.tournament.draw import Tournament, Variant, usual_models
from debates.tournament.playing import Played, play, played_so_far, stop, unfinished
from debates.tournament.report import Report, counted
from debates.tournament.terminal import print_report
from debates.tournament.topics import read_topics
from providers.types import Model
from runs.actions import profile_for_new_runs

ADVOCATES = {"with": [True], "without": [False], "both": [True, False]}
AT_ONCE = 6  # with three speakers each, about as many calls as a vendor is sent at a time
MOST_AT_ONCE = 50


class Command(AgencyCommand):
    help = "Rotate models through judged debates on a list of topics, and compare them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("topics", metavar="TOPICS", help="a file with a topic on each line, such as samples/topics.txt")
        add("--models", action="append", help="VENDOR:NAME, with commas between (default: one per vendor)")
        add("--judge", metavar="VENDOR:NAME", help="default: your model that is least related to them")
        add("--rounds", action="append", help="rebuttal rounds: 1, 2 (default) or 3, or several, as in 1,3")
        add("--advocate", choices=ADVOCATES, default="with", help="the Devil's Advocate (default: with)")
        add("--no-advocate", dest="advocate", action="store_const", const="without", help="leave it out")
        add("--baseline", action="store_true", help="compare each conclusion, blind, with a single answer")
        add("--answerer", metavar="VENDOR:NAME", help="who gives that answer (default: the judge's model)")
        add("--name", default="", help="a new name starts afresh; the same name resumes")
        add("--at-once", type=int, default=AT_ONCE, metavar="N", help=f"debates at a time ({AT_ONCE})")
        add("--dry-run", action="store_true", help="say what would be run, and stop")
        add("--chart", metavar="FILE.svg", type=Path, help="also draw the results in this file")
        add("--json", action="store_true", dest="as_json", help="print the report as JSON")
        super().add_arguments(parser)

    def act(self, actor: Actor, options: dict[str, Any]) -> None:
        if not 1 <= options["at_once"] <= MOST_AT_ONCE:
            raise Refused(f"--at-once must be from 1 to {MOST_AT_ONCE}.")
        if (chart := options["chart"]) and (chart.suffix.lower() != ".svg" or not chart.parent.is_dir()):
            raise Refused(f"--chart needs a name ending in .svg, in a folder that exists, not {chart}.")
        with actor.tenant():
            tournament = _tournament(options)
        fixtures = tournament.fixtures()
        progress = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
        before = Report(tournament, played_so_far(actor, tournament, fixtures))
        missing = [debate.fixture for debate in unfinished(before.played)]
        progress.print(_plan(tournament, len(fixtures), len(missing)))
        if options["dry_run"]:
            return
        numbers = count(len(fixtures) - len(missing) + 1)

        def show(debate: Played) -> None:
            ending = debate.result["outcome"].replace("_", " ") if debate.result else debate.status
            progress.print(f"{next(numbers)}/{len(fixtures)}  {ending:<15}  {debate.fixture.topic}")

        try:
            asyncio.run(play(actor, tournament, missing, options["at_once"], show))
        except KeyboardInterrupt:
            stop(actor, tournament)
        except Refused:
            stop(actor, tournament)
            raise
        report = Report(tournament, played_so_far(actor, tournament, fixtures))
        if options["as_json"]:
            self.print_json(report.as_json())
        else:
            print_report(report)
        if chart:
            _draw(report, chart)
        if unfinished(report.played):
            progress.print("Nothing is lost. Run the same command again to finish the rest.")
            sys.exit(1)


def _tournament(options: dict[str, Any]) -> Tournament:
    if options["answerer"] and not options["baseline"]:
        raise Refused("--answerer names who gives the single answer, so it needs --baseline.")
    topics = read_topics(*open_argument(options["topics"], LARGEST_FILE_BYTES))
    rounds = sorted({ROUNDS.settle(asked) for asked in _listed(options["rounds"])} or {ROUNDS.default})
    profile = profile_for_new_runs()
    models = sorted(set(map(_model, _listed(options["models"]))) or set(usual_models(profile)), key=str)
    judge = _model(options["judge"]) if options["judge"] else profile.models[judging_role(profile, models)]
    answerer = _model(options["answerer"]) if options["answerer"] else judge
    profile_for_new_runs({str(model): str(model) for model in (*models, judge, answerer)})  # has each a key?
    return Tournament(
        topics,
        models,
        [Variant(*variant) for variant in product(rounds, ADVOCATES[options["advocate"]])],
        judge,
        answerer if options["baseline"] else None,
        options["name"],
        profile.built_in_simulator,
    )


def _listed(given: list[str] | None) -> list[str]:
    return [item for text in given or () for item in text.replace(",", " ").split()]


def _model(text: str) -> Model:
    return Model.parse(model_name(text))


def _plan(tournament: Tournament, debates: int, missing: int) -> str:
    factors = {"topic": tournament.topics, "model": tournament.models, "variant": tournament.variants}
    sizes = " × ".join(counted(len(factor), noun) for noun, factor in factors.items())
    lines = [
        f"{counted(debates, 'debate')} ({sizes}): {debates - missing:,} already done, {missing:,} to run.",
        f"Debaters: {', '.join(map(str, tournament.models))}. Judge: {tournament.judge}.",
        *["No key is set, so the simulator stands in for every model."] * tournament.on_the_simulator,
        *["To start afresh, give a new --name."] * (missing < debates),
    ]
    return "\n".join(lines)


def _draw(report: Report, path: Path) -> None:
    try:
        path.write_text(to_svg(report), encoding="utf-8")
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}. The debates are kept.") from None
