"""Times every list, and a run's pages, in an agency with 10,000 runs and a million events."""

import argparse
import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import httpx2

from benchmarks import crowd
from benchmarks.running import Obelus, sample_command, serving, set_up_django, signed_in
from benchmarks.tables import of_goal, table
from benchmarks.timing import PAGE_GOAL_SECONDS, timed

REQUESTS = 20
LIMITED, CLIENTS_USER = "limited@example.com", "client@example.com"
LIMITED_TO = 5
LISTS = """
    / /runs/ /runs/?page=300 /runs/?title=porto /runs/?title=nowhere /runs/?status=failed /briefs/ /new/
    /search/?q=budget /search/?q=subscr+port+med /search/?q=wc4ca423 /clients/ /inbox/ /settings/usage/
"""
ADDRESSES = {
    "owner": f"""{LISTS}
        /review/ /review/?page=300 /review/?client={{client}} /clients/{{client}}/ /rosters/
        /settings/members/ /settings/audit/ /settings/keys/ /settings/models/ /settings/webhooks/
        /runs/{{strategy}}/ /runs/{{strategy}}/document/ /runs/{{strategy}}/client/
        /runs/{{campaign}}/ /runs/{{campaign}}/document/ /runs/{{campaign}}/claims/
        /runs/{{campaign}}/client/preview/
        /api/v1/runs/ /api/v1/runs/?status=failed /api/v1/briefs/ /api/v1/search/?q=budget /api/v1/reviews/
        /api/v1/publications/ /api/v1/clients/ /api/v1/inbox/ /api/v1/audit/ /api/v1/usage/ /api/v1/members/
        /api/v1/formats/ /api/v1/runs/{{strategy}}/events/
    """,
    "limited member": LISTS,
    "client": "/portal/ /portal/messages/",
}


def add_people() -> None:
    from accounts.agencies import local_owner, user_with
    from accounts.models import Client, Member

    with local_owner().tenant():
        clients = list(Client.objects.order_by("name").values_list("pk", flat=True)[:LIMITED_TO])
        Member.objects.create(user=user_with(LIMITED), role="member", only_clients=clients)
        Member.objects.create(user=user_with(CLIENTS_USER), role="client", client_id=clients[0])


def seed(obelus: Obelus, web: httpx2.Client) -> dict[str, Any]:
    """One strategy waits for review and another is published, so that there is a row of each to copy."""
    set_up_django(obelus.home)
    crowd.add_clients()
    add_people()
    waiting, published, campaign = (
        json.loads(obelus(*sample_command(name), "--client", "Client 1"))["id"]
        for name in ("strategy", "strategy", "campaign")
    )
    run = f"/api/v1/runs/{published}/"
    version = {"version": web.get(f"{run}approval/").json()["version"]}
    for step in ("approval", "publication"):
        web.post(f"{run}{step}/", json=version).raise_for_status()
    crowd.copy(waiting)
    client = web.get("/api/v1/clients/").json()["results"][0]["id"]
    return {"strategy": published, "campaign": campaign, "client": client}


def measure(obelus: Obelus, owner: httpx2.Client, names: dict[str, Any]) -> None:
    rows = []
    with (
        signed_in(obelus("login", LIMITED).strip()) as limited,
        signed_in(obelus("login", CLIENTS_USER).strip()) as client,
    ):
        for (who, addresses), web in zip(ADDRESSES.items(), (owner, limited, client), strict=True):
            for address in addresses.split():
                took = timed(obelus, partial(web.get, address.format(**names)), REQUESTS)
                figures = took.high, took.median, took.processor
                rows.append([f"`{address}`", who, *(of_goal(each, PAGE_GOAL_SECONDS) for each in figures)])
    print(table(("time / 100 ms", "as", "95% within", "median", "processor"), rows))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.crowded", description=__doc__)
    parser.add_argument("--keep", metavar="FOLDER", help="for the database, of a gigabyte, to use it again")
    with tempfile.TemporaryDirectory() as new_home:
        home = parser.parse_args().keep or new_home
        seeded = Path(home, "crowd.json")
        with serving(home=home) as (obelus, web):
            if not seeded.exists():
                seeded.write_text(json.dumps(seed(obelus, web)))
            measure(obelus, web, json.loads(seeded.read_text()))


if __name__ == "__main__":
    main()
