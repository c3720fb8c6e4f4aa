"""A passage that would be printed as a hole in the document."""

from collections.abc import Collection

from pydantic import BaseModel

from prose.segments import Prose
from runs.replies import Unreadable


def refuse_blanks(*parts: BaseModel, but: Collection[str] = ()) -> None:
    """Give it parts that have been scanned: a passage of typed marks alone is blank by then."""
    blank = [name for part in parts for name, text in part if text == Prose.of() and name not in but]
    if blank:
        raise Unreadable(f"These are empty: {', '.join(dict.fromkeys(blank))}.")
