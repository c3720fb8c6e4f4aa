"""Which run the present task drives, so that whatever it logs names that run."""

from contextvars import ContextVar
from uuid import UUID

driven_run: ContextVar[UUID | None] = ContextVar("driven_run", default=None)
