"""Answering a search. Called inside the actor's tenant."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import connection
from django.urls import reverse

from accounts.actors import Actor
from accounts.errors import Refused
from briefs.models import Brief
from dashboard.models import Searchable
from dashboard.search.excerpts import Piece, best_line, excerpt, highlighted
from dashboard.search.words import Term, terms_of, tsquery
from runs.models import Run

LONGEST_QUERY = 200
HITS_ON_A_PAGE = 10
LAST_PAGE = 100  # nobody reads on, and each page sorts all that come before it


@dataclass(frozen=True)
class Hit:
    kind: str  # brief, run or document
    brief: Brief
    run: Run | None
    title: list[Piece]
    excerpt: list[Piece]
    section: str
    address: str
    date: datetime


def search(actor: Actor, query: str, page: int = 1) -> tuple[list[Hit], bool]:
    """What holds every word, with matches in a title first and then the newest; and whether more follow."""
    actor.require("read")
    if len(query) > LONGEST_QUERY:
        raise Refused(f"A search has at most {LONGEST_QUERY} characters.")
    if not 1 <= page <= LAST_PAGE:
        raise Refused(f"A search has pages 1 to {LAST_PAGE}. Add a word to narrow it.")
    if not (terms := terms_of(query)):
        return [], False
    with connection.cursor() as cursor:  # the migration says why this is a function
        asked = (tsquery(terms), (page - 1) * HITS_ON_A_PAGE, HITS_ON_A_PAGE + 1)
        cursor.execute("SELECT dashboard_matches(%s::tsquery, %s, %s)", asked)
        ids = [found for (found,) in cursor.fetchall()]
    rows = Searchable.objects.select_related("brief__client", "run").defer(
        "words", "heading_words", "run__prompts", "run__profile", "run__options"
    )
    shown = rows.in_bulk(ids[:HITS_ON_A_PAGE])
    has_more = len(ids) > HITS_ON_A_PAGE and page < LAST_PAGE
    return [_hit(shown[pk], terms) for pk in ids if pk in shown], has_more


def _hit(row: Searchable, terms: Sequence[Term]) -> Hit:
    lines = row.text.split("\n")
    number = best_line(lines, terms)
    key, section = next(
        ((key, title) for first, key, title in reversed(row.sections) if first <= number), ("", "")
    )
    if row.run_id is None:
        kind, address = "brief", reverse("brief", args=[row.brief_id])
    elif row.sections:
        kind, address = "document", reverse("document", args=[row.run_id], fragment=key)
    else:
        kind, address = "run", reverse("run", args=[row.run_id])
    title = highlighted(row.brief.title, terms)
    return Hit(
        kind, row.brief, row.run, title, excerpt(lines[number], terms), section, address, row.created_at
    )
