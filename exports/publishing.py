from typing import Any

from pydantic_core import to_json

from exports.document import Document
from exports.models import Deliverable
from runs.context import RunContext
from runs.events import emit
from runs.models import Run


async def publish(run: RunContext, document: Document, result: dict[str, Any]) -> None:
    """Stored whole, so that a delivered document never changes with the code that built it."""
    stored = {"document": document.model_dump_json(), "result": to_json(result).decode()}

    def store(row: Run) -> None:
        Deliverable.objects.create(run=row, **stored)
        emit(row.id, "published")

    await run.once("publish", store, inputs=stored)
