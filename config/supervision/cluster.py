"""The child that drives runs: a django-q2 cluster that lets its supervisor know when it is wedged."""

import gc
import logging
import os
import uuid
from importlib import import_module
from multiprocessing import Event
from typing import Any

from django.conf import settings
from django_q.brokers import Broker, get_broker
from django_q.cluster import Sentinel
from django_q.signals import post_execute_in_worker

from config.database import refuse_pool
from config.logs import without_message
from config.supervision.tether import beat, is_cut
from providers.endpoints import KEY_VARIABLES
from runs.formats import formats
from runs.workers import SUMMONSES

IDLE = -1  # django-q2's timer for a worker that has no task; a busy one counts down from its timeout
TIMED_OUT = 0
LEAVING_SECONDS = 1  # for a worker that has noticed its own timeout to hand in the failure

logger = logging.getLogger(__name__)


class WatchedSentinel(Sentinel):  # type: ignore[misc]
    """The cluster's processes share locks, and one that dies or freezes holding a lock stops the rest."""

    def __init__(self, pulse: int, broker: Broker) -> None:
        self.pulse = pulse
        super().__init__(
            stop_event=Event(), start_event=Event(), cluster_id=uuid.uuid4(), broker=broker, start=False
        )

    def status(self) -> Any:
        """Called in each guard cycle. There is no heartbeat while a task waits beside an idle worker."""
        is_stuck = not self.task_queue.empty() and any(worker.timer.value == IDLE for worker in self.pool)
        if self.start_event.is_set() and not is_stuck:
            beat(self.pulse)
        return super().status()

    def reincarnate(self, process: Any) -> None:
        """Of the processes that can be killed, only a busy worker is known to hold no lock."""
        was_killed = (process.exitcode or 0) < 0
        was_busy = process in self.pool and process.timer.value > 0
        if was_killed and not was_busy:
            os._exit(1)  # the supervisor replaces the whole group; an orderly exit would wait on the lock
        if process in self.pool and process.timer.value == TIMED_OUT:
            process.join(LEAVING_SECONDS)
            process.kill()  # django-q2 only sends SIGTERM, which a frozen or spinning driver never acts on
        super().reincarnate(process)


def after_task(task: dict[str, Any], **_: Any) -> None:
    if not task["success"]:
        # django-q2 stores every failure outside row-level security, and an error can quote a brief.
        logger.error("The task %s failed with %s", task["func"], without_message(task["result"]))
        task["result"] = "See the workers' log."
    if is_cut():  # the group is stopping, and this worker stayed to finish
        if task["success"]:
            get_broker().acknowledge(task["ack_id"])
        os._exit(0)


def load_before_forking() -> None:
    """The workers then share one copy of the SDKs, and none keeps its first run waiting for them."""
    for module in (
        "runs.driver",
        "providers.anthropic_adapter",
        "providers.openai_adapter",
        "genai_prices.data",
    ):
        import_module(module)
    formats()
    gc.freeze()  # or each worker's collector would write to every page, and so copy it


def main(pulse: int, queue: str = SUMMONSES) -> None:
    refuse_pool()
    is_a_tryout = not settings.PRODUCTION and not any(map(os.environ.get, KEY_VARIABLES.values()))
    if queue == SUMMONSES and not is_a_tryout:  # which would rather start two seconds sooner
        load_before_forking()
    post_execute_in_worker.connect(after_task)
    WatchedSentinel(pulse, get_broker(queue)).start()
