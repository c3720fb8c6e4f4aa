"""Times an event's way to an agency's webhooks, which all lead to one receiver in this process."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from queue import Queue
from threading import Thread

from benchmarks.running import PATIENCE_SECONDS, serving
from benchmarks.tables import of_goal, table
from benchmarks.timing import COMMAND_GOAL_SECONDS, timed

USUAL_WEBHOOKS, REPEATS = 2, 5
HERE = "127.0.0.1"


@contextmanager
def receiving() -> Iterator[tuple[str, "Queue[bytes]"]]:
    received: Queue[bytes] = Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            message = self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response_only(HTTPStatus.NO_CONTENT)
            self.end_headers()
            received.put(message)

    with ThreadingHTTPServer((HERE, 0), Receiver) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HERE}:{server.server_port}/", received
        finally:
            server.shutdown()


def main() -> None:
    rows, serial, webhooks = [], count(), 0
    with receiving() as (address, received), serving(OBELUS_WEBHOOK_NETWORKS=f"{HERE}/32") as (obelus, web):

        def cause_an_event() -> None:
            web.post("/api/v1/clients/", json={"name": f"Client {next(serial)}"}).raise_for_status()
            for _ in range(webhooks):
                received.get(timeout=PATIENCE_SECONDS)

        for wanted in (USUAL_WEBHOOKS, 10 * USUAL_WEBHOOKS):
            for _ in range(wanted - webhooks):
                web.post("/api/v1/webhooks/", json={"url": address, "events": ["client"]}).raise_for_status()
            webhooks = wanted
            took = timed(obelus, cause_an_event, REPEATS)
            figures = took.median, took.high, took.processor
            rows.append([f"{webhooks} webhooks", *(of_goal(each, COMMAND_GOAL_SECONDS) for each in figures)])
    print(table(("from the request to the last delivery / 1 s", "median", "longest", "processor"), rows))


if __name__ == "__main__":
    main()
