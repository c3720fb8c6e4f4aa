"""Where a format has prose written: ask, try the reply out, mend its numbers, and register them."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from prose.references import find_references
from provenance.register import Minted, Register
from provenance.repairs import repair
from provenance.rows import last_numbers, store_minted
from provenance.scribe import Scribe, Voice
from providers.types import Model, Role
from runs.context import RunContext, fan_out
from runs.models import Run
from runs.outcomes import StepFailed
from runs.prompts import Prompt

T = TypeVar("T")

PROMPTS = Path(__file__).parent / "prompts"


@dataclass(frozen=True)
class Piece(Generic[T]):
    """One thing for a model to write. `build` turns its reply into a `kind`, or raises Unreadable."""

    key: str
    who: Role | Model
    prompt: Prompt
    max_tokens: int
    kind: type[T]
    build: Callable[[str, Scribe], T]
    schema: type[BaseModel] | None = None
    review: Callable[[T, Scribe], Sequence[str]] = lambda *_: ()
    store: Callable[[Run, T], object] | None = None
    # If it fails, a resume does not try again: later steps will have gone ahead without it.
    one_chance: bool = False
    schema_on_retry: type[BaseModel] | None = None


class Numbers(BaseModel):
    """How a model wrote its numbers, before any repair."""

    written: int = 0
    bare: int = 0
    wrong: int = 0

    @classmethod
    def of(cls, reply: str, trial: Scribe) -> "Numbers":
        faults = set(trial.faults)
        bare = sum(fault.is_bare for fault in faults)
        references = find_references(reply, trial.register.language)
        return cls(written=len(references) + bare, bare=bare, wrong=len(faults) - bare)


class Manuscript(BaseModel):
    reply: str = ""
    repairs: dict[str, str] = {}
    failure: str = ""
    numbers: Numbers = Numbers()


@dataclass(frozen=True)
class Draft(Generic[T]):
    """Written and mended, but with no ids minted for it yet."""

    piece: Piece[T]
    voice: Voice
    manuscript: Manuscript
    known: frozenset[str]
    tried: T | None = None  # as it was built to try it, unless it has been mended since

    def built_in(self, register: Register) -> T:
        scribe = Scribe(register, self.voice, self.manuscript.repairs, known=self.known)
        return self.piece.build(self.manuscript.reply, scribe)


class Desk:
    def __init__(self, run: RunContext, register: Register) -> None:
        self.run, self.register = run, register

    @classmethod
    async def open(cls, run: RunContext, language: str, currency: str) -> "Desk":
        return cls(run, Register(language, currency, await run.transact(last_numbers)))

    async def step(
        self,
        key: str,
        kind: type[T],
        work: Callable[[], Awaitable[T]],
        *,
        inputs: object = None,
        store: Callable[[Run, T], object] | None = None,
    ) -> T:
        """A step that mints figures. No two may run at once, or ids would depend on who was quicker."""

        async def work_and_mint() -> tuple[T, Minted]:
            return await work(), self.register.take_minted()

        def store_both(run: Run, output: tuple[T, Minted]) -> None:
            if store:
                store(run, output[0])
            store_minted(run, output[1])

        def has_rows(output: tuple[T, Minted]) -> object:
            return store or output[1].figures or output[1].entries

        both: Any = tuple[kind, Minted]  # type: ignore[valid-type]
        value: T
        value, minted = await self.run.step(
            key, both, work_and_mint, inputs=inputs, store=store_both, has_rows=has_rows
        )
        self.register.keep(minted)
        return value

    async def write(self, piece: Piece[T], voice: Voice) -> T:
        return await self.enter(await self.draft(piece, voice))

    async def write_all(
        self,
        pieces: Sequence[Piece[T]],
        voice: Voice,
        on_each: Callable[[Draft[T]], Awaitable[None]] | None = None,
    ) -> list[T | StepFailed]:
        """Written in parallel, and entered in the order given. `on_each` hears of each as it is finished."""
        return await self.enter_all(await self.draft_all(pieces, voice, on_each))

    async def draft_all(
        self,
        pieces: Sequence[Piece[T]],
        voice: Voice,
        on_each: Callable[[Draft[T]], Awaitable[None]] | None = None,
    ) -> list[Draft[T] | StepFailed]:
        register = self.register.fork()

        async def write(piece: Piece[T]) -> Draft[T]:
            draft = await self._draft(piece, voice, register)
            if on_each:
                await on_each(draft)
            return draft

        return await fan_out(map(write, pieces))

    async def enter_all(self, drafts: Iterable[Draft[T] | StepFailed]) -> list[T | StepFailed]:
        return [draft if isinstance(draft, StepFailed) else await self.enter(draft) for draft in drafts]

    def draft(self, piece: Piece[T], voice: Voice) -> Coroutine[None, None, Draft[T]]:
        """Against the register as it is now, so other steps may mint while this is being written."""
        return self._draft(piece, voice, self.register.fork())

    def try_out(self, draft: Draft[T]) -> T:
        """As `enter` would make it, but that the ids of its new figures are scratch ones."""
        return draft.built_in(self.register.fork()) if draft.tried is None else draft.tried

    async def enter(self, draft: Draft[T]) -> T:
        async def build() -> T:
            return draft.built_in(self.register)

        return await self.step(draft.piece.key, draft.piece.kind, build, store=draft.piece.store)

    async def _draft(self, piece: Piece[T], voice: Voice, register: Register) -> Draft[T]:
        tried: T | None = None

        def try_out(reply: str) -> tuple[str, T, Scribe]:
            trial = Scribe(register.fork(), voice)
            return reply, piece.build(reply, trial), trial

        async def ask_and_mend() -> Manuscript:
            nonlocal tried
            try:
                reply, tried, trial = await self.run.ask(
                    piece.key,
                    piece.who,
                    piece.prompt,
                    try_out,
                    max_tokens=piece.max_tokens,
                    schema=piece.schema,
                    schema_on_retry=piece.schema_on_retry,
                    review=lambda tried: piece.review(tried[1], tried[2]),
                )
            except StepFailed as failure:
                if piece.one_chance:
                    return Manuscript(failure=failure.reason)
                raise
            numbers = Numbers.of(reply, trial)
            return Manuscript(reply=reply, repairs=await repair(self.run, piece.key, trial), numbers=numbers)

        manuscript = await self.run.step(f"{piece.key}.manuscript", Manuscript, ask_and_mend)
        if manuscript.failure:
            raise StepFailed(piece.key, manuscript.failure)
        return Draft(
            piece, voice, manuscript, frozenset(register.figures), None if manuscript.repairs else tried
        )
