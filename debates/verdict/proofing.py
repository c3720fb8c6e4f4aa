"""Shows each part of a document in its place as soon as its writer has finished."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from debates.delivering import outline_of
from debates.panel import Panel
from exports.document import Section
from exports.proofs import citing_only, set_out, show_sections
from prose.segments import Prose
from provenance.desk import Draft


class Proofing:
    def __init__(self, panel: Panel, lay_out: Callable[[Mapping[str, Any]], list[Section]]) -> None:
        """`lay_out` makes the document's sections from the parts so far, with a gap for each of the rest."""
        self.panel, self.lay_out = panel, lay_out
        self.parts: dict[str, Any] = {}
        self.shown = lay_out(self.parts)
        self._in_turn = asyncio.Lock()  # two parts of one section must be stored in the order laid out

    async def begin(self, title: Prose) -> None:
        await set_out(self.panel.run, outline_of(self.panel, title, self.shown))

    async def show(self, draft: Draft[Any]) -> None:
        panel, name = self.panel, draft.piece.key.removeprefix("section.")
        async with self._in_turn:
            self.parts[name] = citing_only(draft.known, draft.piece.kind, panel.desk.try_out(draft))
            before, self.shown = self.shown, self.lay_out(self.parts)
            if changed := [section for section in self.shown if section not in before]:
                await show_sections(panel.run, name, changed)
