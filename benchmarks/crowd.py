"""Copies the one finished run in OBELUS_HOME ten thousand times, for `crowded.py`."""

import os
import sys

import django
from django.db import connections
from running import ROOT

RUNS, EVENTS_EACH, CLIENTS = 10_000, 100, 50
BRIEF, VERSION, RUN, CLIENT = (f"md5('{kind}' || n)::uuid" for kind in ("brief", "version", "run", "client"))
ITS_CLIENT = f"md5('client' || (n % {CLIENTS} + 1))::uuid"
THEN = "now() - n * interval '100 minutes'"  # two years of them
RARE_WORDS = "SELECT 'w' || left(md5((n * k % 50021)::text), 7) FROM generate_series(1, 60) k"

# For each table: which of its rows are copied, and the columns that differ in the nth copy.
COPIES = {
    "briefs_brief": ("true", {"id": BRIEF, "client_id": ITS_CLIENT, "created_at": THEN}),
    "briefs_briefversion": ("true", {"id": VERSION, "brief_id": BRIEF}),
    "runs_run": (
        "true",
        {
            "id": RUN,
            "brief_version_id": VERSION,
            "client_id": ITS_CLIENT,
            "created_at": THEN,
            "prompts": "'{}'",
            "status": "CASE WHEN n <= 8 THEN 'running' WHEN n <= 11 THEN 'waiting' ELSE 'done' END",
            "concluded": "n > 11",
        },
    ),
    "runs_event": (
        f"seq <= {EVENTS_EACH}",
        {"run_id": RUN, "data": "CASE kind WHEN 'phase' THEN data ELSE '{}' END"},
    ),
    "runs_call": ("n <= 1000", {"run_id": RUN, "reply": "''"}),
    "spending_tally": ("true", {"run_id": RUN, "month": f"date_trunc('month', {THEN})"}),
    "reviews_indexed": ("n > 11", {"run_id": RUN}),
    "reviews_item": ("n > 11", {"run_id": RUN}),
    "dashboard_digest": ("n > 11", {"run_id": RUN, "started_at": THEN}),
    "dashboard_searchable": (
        "true",
        {
            "brief_id": BRIEF,
            "run_id": f"CASE WHEN run_id IS NOT NULL THEN {RUN} END",
            "created_at": THEN,
            "words": f"words || array_to_tsvector(ARRAY({RARE_WORDS}))",
        },
    ),
}


def main() -> None:
    sys.path.insert(0, str(ROOT))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    admin = connections["admin"]
    with admin.cursor() as cursor:
        cursor.execute("DROP INDEX searchable_words")  # building it afterwards is quicker
        cursor.execute(
            f"INSERT INTO accounts_client (id, organisation_id, name) SELECT {CLIENT}, id, 'Client ' || n "
            f"FROM accounts_organisation, generate_series(1, {CLIENTS}) n"
        )
        for table, (which, changed) in COPIES.items():
            described = admin.introspection.get_table_description(cursor, table)
            columns = {each.name: f'"{each.name}"' for each in described if each.name != "id"} | changed
            names = ", ".join(f'"{name}"' for name in columns)
            cursor.execute(
                f"INSERT INTO {table} ({names}) SELECT {', '.join(columns.values())} "
                f"FROM {table}, generate_series(1, {RUNS}) n WHERE {which} ORDER BY n DESC"
            )
        cursor.execute("CREATE INDEX searchable_words ON dashboard_searchable USING gin (words)")
        cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
