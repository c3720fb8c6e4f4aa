import threading
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from accounts.errors import Refused
from config import command
from providers.simulator import FAULT_KINDS, Simulator
from runs.formats import formats, simulated_answer


class Command(command.Command):
    help = "Serve the provider simulator to Anthropic's and OpenAI's SDKs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8791)
        parser.add_argument(
            "--misbehave",
            action="append",
            default=[],
            metavar="STEP=KIND",
            help=f"such as 'section.*=cut' (a step, as a ledger names it); kinds: {', '.join(FAULT_KINDS)}",
        )

    def handle(self, *args: Any, port: int, misbehave: list[str], **options: Any) -> None:
        formats()
        simulator = Simulator(simulated_answer, keep_requests=False)
        for step, _, kind in (fault.rpartition("=") for fault in misbehave):
            if kind not in FAULT_KINDS:
                raise Refused(f"There is no misbehaviour {kind!r}. Choose from: {', '.join(FAULT_KINDS)}.")
            simulator.fail(step or "*", kind)
        try:
            simulator.start(port)
        except (OSError, OverflowError) as error:
            raise Refused(f"Cannot listen on port {port}: {error}. Choose another with --port.") from None
        self.note(f"Simulating at {simulator.url}. To use it from another shell:")
        for name, value in simulator.env.items():
            self.stdout.write(f"export {name}={value}")
        self.stdout.flush()
        with suppress(KeyboardInterrupt):
            threading.Event().wait()
        simulator.stop()
