"""Copies one finished run ten thousand times, with the rows that lists read. For `crowded.py`."""

from django.db import connections

RUNS, EVENTS_EACH, CLIENTS = 10_000, 100, 50
BRIEF, VERSION, RUN, CLIENT = (f"md5('{kind}' || n)::uuid" for kind in ("brief", "version", "run", "client"))
ITS_CLIENT = f"md5('client' || (n % {CLIENTS} + 1))::uuid"
THEN = "now() - n * interval '100 minutes'"  # two years of them
RARE_WORDS = "SELECT 'w' || left(md5((n * k % 50021)::text), 7) FROM generate_series(1, 60) k"
ITS_VERSION = "SELECT brief_version_id FROM runs_run WHERE id = %(run)s"
ITS_BRIEF = f"SELECT brief_id FROM briefs_briefversion WHERE id = ({ITS_VERSION})"
OF_IT = "run_id = %(run)s"
ENDED = "n > 11"

# For each table: which of its rows are copied, and the columns that differ in the nth copy.
COPIES = {
    "briefs_brief": (f"id = ({ITS_BRIEF})", {"id": BRIEF, "client_id": ITS_CLIENT, "created_at": THEN}),
    "briefs_briefversion": (f"id = ({ITS_VERSION})", {"id": VERSION, "brief_id": BRIEF}),
    "runs_run": (
        "id = %(run)s",
        {
            "id": RUN,
            "brief_version_id": VERSION,
            "client_id": ITS_CLIENT,
            "created_at": THEN,
            "prompts": "'{}'",
            "status": f"CASE WHEN {ENDED} THEN 'done' WHEN n <= 8 THEN 'running' ELSE 'waiting' END",
            "concluded": ENDED,
        },
    ),
    "runs_event": (
        f"{OF_IT} AND seq <= {EVENTS_EACH}",
        {"run_id": RUN, "data": "CASE kind WHEN 'phase' THEN data ELSE '{}' END"},
    ),
    "runs_call": (OF_IT, {"run_id": RUN, "reply": "''"}),
    "spending_tally": (OF_IT, {"run_id": RUN, "month": f"date_trunc('month', {THEN})"}),
    "reviews_indexed": (f"{OF_IT} AND {ENDED}", {"run_id": RUN}),
    "reviews_item": (f"{OF_IT} AND {ENDED}", {"run_id": RUN}),
    "dashboard_digest": (f"{OF_IT} AND {ENDED}", {"run_id": RUN, "started_at": THEN}),
    "dashboard_searchable": (
        f"brief_id = ({ITS_BRIEF})",
        {
            "brief_id": BRIEF,
            "run_id": f"CASE WHEN run_id IS NOT NULL THEN {RUN} END",
            "created_at": THEN,
            "words": f"words || array_to_tsvector(ARRAY({RARE_WORDS}))",
        },
    ),
    "accounts_auditentry": ("id IN (SELECT id FROM accounts_auditentry LIMIT 5)", {"time": THEN}),
    "inbox_message": (
        "id IN (SELECT min(id) FROM inbox_message GROUP BY member_id)",
        {"created_at": THEN, "mailed_at": THEN},
    ),
    "portal_publication": (
        f"{ENDED} AND n % 7 = 0",
        {"id": RUN, "run_id": RUN, "client_id": ITS_CLIENT, "created_at": THEN},
    ),
}


def add_clients() -> None:
    with connections["admin"].cursor() as cursor:
        cursor.execute(
            f"INSERT INTO accounts_client (id, organisation_id, name) SELECT {CLIENT}, id, 'Client ' || n "
            f"FROM accounts_organisation, generate_series(1, {CLIENTS}) n"
        )


def copy(run_id: str) -> None:
    admin = connections["admin"]
    with admin.cursor() as cursor:
        cursor.execute("DROP INDEX searchable_words")  # building it afterwards is quicker
        for table, (which, changed) in COPIES.items():
            described = admin.introspection.get_table_description(cursor, table)
            columns = {each.name: f'"{each.name}"' for each in described if each.name != "id"} | changed
            names = ", ".join(f'"{name}"' for name in columns)
            copying = (
                f"INSERT INTO {table} ({names}) SELECT {', '.join(columns.values())} "
                f"FROM {table}, generate_series({RUNS}, 1, -1) n WHERE {which} ORDER BY n DESC"
            )
            cursor.execute(copying.replace(" % ", " %% "), {"run": run_id})
            if not cursor.rowcount:
                raise SystemExit(f"There was nothing to copy in {table}.")
        cursor.execute("CREATE INDEX searchable_words ON dashboard_searchable USING gin (words)")
        cursor.execute("VACUUM ANALYZE")
