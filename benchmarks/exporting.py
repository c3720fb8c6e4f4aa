"""Times every export of each example through the API, and a live socket while PDFs are being made."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx2
import pypdfium2
from websockets.sync.client import connect

from benchmarks.running import Obelus, serving
from benchmarks.tables import table
from benchmarks.timing import timed

REPEATS = 3
EXPORTERS, PDFS_EACH = 4, 2
PING_EVERY_SECONDS = 0.02
QUIET_PINGS = 200


def export(web: httpx2.Client, run: str, file_type: str) -> bytes:
    return web.get(f"/api/v1/runs/{run}/export/{file_type}/").raise_for_status().content


def time_exports(obelus: Obelus, web: httpx2.Client, runs: dict[str, str]) -> None:
    path = web.get("/api/v1/schema/").json()["paths"]["/api/v1/runs/{run_id}/export/{file_type}/"]
    types = next(each for each in path["get"]["parameters"] if each["name"] == "file_type")["schema"]["enum"]
    rows = []
    for name, run in runs.items():
        times = (f"{timed(obelus, partial(export, web, run, each), REPEATS).median:.2f}" for each in types)
        rows.append([name, str(len(pypdfium2.PdfDocument(export(web, run, "pdf")))), *times])
    print(table(("seconds", "pages", *types), rows))


def time_socket(web: httpx2.Client, run: str) -> None:
    """A ping is answered by the event loop that sends every live event."""
    origin = str(web.base_url).rstrip("/")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in web.cookies.items())}
    address = f"ws{origin.removeprefix('http')}/dashboard/"
    with connect(
        address, additional_headers=cookies | {"Origin": origin}, proxy=None, max_queue=None
    ) as live:

        def ping() -> float:
            live.send("")  # a receipt, as a page would send
            time.sleep(PING_EVERY_SECONDS)
            start = time.perf_counter()
            live.ping().wait()
            return (time.perf_counter() - start) * 1000

        quiet, busy = [ping() for _ in range(QUIET_PINGS)], []
        with ThreadPoolExecutor(EXPORTERS) as exporters:
            exports = [exporters.submit(export, web, run, "pdf") for _ in range(EXPORTERS * PDFS_EACH)]
            while not all(each.done() and each.result() for each in exports):
                busy.append(ping())
    rows = []
    for name, pings in (("no export", quiet), (f"{EXPORTERS} PDFs at once", busy)):
        high = statistics.quantiles(pings, n=100, method="inclusive")[-1]
        rows.append([name, *(f"{each:.1f}" for each in (statistics.median(pings), high, max(pings)))])
    print(table(("a socket's round trip, ms", "median", "99th percentile", "longest"), rows))


def main() -> None:
    with serving() as (obelus, web):
        obelus("examples")
        runs = {run["format"]: run["id"] for run in json.loads(obelus("runs", "--json"))}
        time_exports(obelus, web, runs)
        time_socket(web, runs["strategy"])


if __name__ == "__main__":
    main()
