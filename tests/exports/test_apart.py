"""A server's exports, which it asks for from threads. The renderers here stand in for ones that go wrong."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from accounts.errors import Refused
from accounts.models import AuditEntry
from exports import files
from exports.apart import workers
from tests.api.calling import Api, expect
from tests.exports.conftest import LOOK, finished_run
from tests.exports.trying import pdf_text, saying, text_in, word_part
from tests.web.visiting import visitor, words


def own_id():
    return str(os.getpid()).encode()


def stall():
    time.sleep(600)


def from_a_thread(work, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *arguments).result()


def apart(name):
    return from_a_thread(workers.render_apart, f"{__name__}.{name}")


@pytest.fixture(scope="module", autouse=True)
def _no_worker_is_left():
    yield
    for worker in workers.IDLE.queue:
        worker.stop()


def test_one_warm_worker_renders_every_heavy_type_and_passes_refusals_on(database):
    edition, first = saying(finished_run("strategy")[1], "Some words."), apart("own_id")

    def export(name, edition):
        return from_a_thread(lambda: files.TYPES[name].render(edition, LOOK, "a").content)

    made = {name: export(name, edition) for name, kind in files.TYPES.items() if kind.is_heavy}
    with pytest.raises(Refused, match="cannot shape"):
        export("pdf", saying(edition, "हिन्दी"))
    with pytest.raises(RuntimeError, match="AttributeError"):
        export("pdf", None)

    assert "Some words." in pdf_text(made.pop("pdf"))
    assert "Some words." in text_in(word_part(made.pop("docx")))
    assert all(made.values())
    assert apart("own_id") == first != own_id()


def test_a_worker_that_stalls_or_dies_is_replaced(monkeypatch):
    first = apart("own_id")
    with monkeypatch.context() as patch, pytest.raises(Refused, match="took more than"):  # noqa: PT012
        patch.setattr(workers, "LIMIT_SECONDS", 0.05)
        apart("stall")
    with pytest.raises(ProcessLookupError):
        os.kill(int(first), 0)

    with pytest.raises(Refused, match="interrupted"):
        from_a_thread(workers.render_apart, "os._exit", 1)
    assert workers.IDLE.qsize() == workers.MOST_WORKERS


def refuse(edition, look):
    raise Refused(f"Refused, and in a transaction: {connection.in_atomic_block}.")


def test_each_door_renders_after_its_transaction_and_records_only_what_was_made(database, monkeypatch):
    agency, edition = finished_run("judged")
    monkeypatch.setitem(files.TYPES, "pdf", replace(files.TYPES["pdf"], renderer=f"{__name__}.refuse"))
    api, page = Api(agency.owner), visitor(agency.owner).get(f"/runs/{edition.run.id}/export/pdf/")

    assert "in a transaction: False" in words(page, 400)
    assert (
        "in a transaction: False"
        in expect(api.send("GET", f"runs/{edition.run.id}/export/pdf/"), 400)["message"]
    )
    assert api.send("GET", f"runs/{edition.run.id}/export/docx/").content.startswith(b"PK")
    with agency.owner.tenant():
        actions = set(AuditEntry.objects.values_list("action", flat=True))
    assert "run.exported.docx" in actions
    assert "run.exported.pdf" not in actions
