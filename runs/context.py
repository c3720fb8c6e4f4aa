"""All that a format's function can do: ask a model, record a step, and fan out."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from string import Template
from typing import Any, TypeVar

from django.utils import timezone
from django.utils.text import Truncator
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from accounts import prepared
from accounts.tenancy import call_as_tenant
from providers.gateway import Gateway
from providers.profiles import Profile
from providers.types import Model, Reply, Request, Role
from runs.bridge import in_database
from runs.calling import Caller
from runs.drafts import Drafts, Speaker
from runs.events import encoded
from runs.formats import format_of
from runs.leases import Hold, LeaseLost, fenced
from runs.ledger import reject_replies, replies_in_hand
from runs.models import Remark, Run, Step
from runs.outcomes import NeedsAnswer, Outdated, StepFailed, log_fault
from runs.prompts import Prompt, quoted
from runs.replies import Unreadable

T = TypeVar("T")

ROOM_AFTER_TRUNCATION = 1.5
LONGEST_ECHO_CHARACTERS = 12_000  # of a faulty reply, shown back to its author: a whole decision fits
CUT_HERE = "… [The rest of your reply arrived, and is not repeated here.]"


class RunContext:
    def __init__(self, run: Run, hold: Hold, gateway: Gateway, drafts: Drafts) -> None:
        """Reads the database, so it is made inside the driver's first transaction."""
        self.id = run.id
        self.format = run.format
        self.brief_version_id = run.brief_version_id
        self.concluded = run.concluded
        self.options: dict[str, Any] = run.options
        self.guidance = run.guidance
        self.profile = Profile.from_json(run.profile)
        self._drafts = drafts
        self._prompts = {name: sys.intern(text) for name, text in run.prompts.items()}  # as most runs' are
        self._hold = hold
        in_hand = replies_in_hand(run)
        self._caller = Caller(hold, gateway, self.profile, in_hand, run.simulated if in_hand else None)
        self._finished = {(step.key, step.input_hash): step.output for step in Step.objects.filter(run=run)}

    async def take_keys(self) -> None:
        """The agency's, as they are now. Raises ProfileError if they do not reach the run's models."""
        if not self.profile.built_in_simulator:
            await self._caller.take_keys()
            self.profile.require_settings(os.environ, self._caller.access)

    def words(self, name: str, /, **values: object) -> str:
        """A prompt as it was when the run began, with its `$placeholders` filled."""
        if name not in self._prompts:  # an upgrade has added it, so there is no older wording to keep to
            self._prompts = format_of(self.format).read_prompts() | self._prompts
        template = Template(self._prompts[name])
        try:
            return template.substitute(values)
        except KeyError:
            if template.template == format_of(self.format).read_prompts().get(name):
                raise
            raise Outdated(f"this one cannot fill in the prompt {name!r} as it was then") from None

    async def transact(self, work: Callable[[Run], T]) -> T:
        def fenced_work() -> T:
            with fenced(self._hold) as run:
                return work(run)

        return await in_database(fenced_work)

    async def step(
        self,
        key: str,
        kind: type[T],
        work: Callable[[], Awaitable[T]],
        *,
        inputs: object = None,
        store: Callable[[Run, T], object] | None = None,
        has_rows: Callable[[T], object] = lambda _: True,
        event: tuple[str, Mapping[str, object]] | None = None,
    ) -> T:
        """Do `work` once for this brief and these inputs.

        In the same transaction, `event` is logged and `store` writes the value's rows, if it `has_rows`.
        """
        input_hash = hashlib.sha256(to_json([self.brief_version_id, inputs])).hexdigest()
        adapter: TypeAdapter[T] = adapter_for(kind)  # type: ignore[arg-type]
        if (key, input_hash) in self._finished:
            try:
                return adapter.validate_json(self._finished[key, input_hash])
            except ValidationError:  # doing it afresh would write its rows a second time
                raise Outdated(f"this one cannot read what its step {key} left") from None
        value = await work()
        hold, output = self._hold, adapter.dump_json(value).decode()
        logged = (event[0], encoded(event[1])) if event else (None, None)
        row = (hold.run_id, hold.fence, key, input_hash, output, *logged)

        def finish_with_rows(run: Run) -> None:
            [(is_new,)] = prepared.execute("SELECT runs_finish_step(%s, %s, %s, %s, %s, %s, %s)", row)
            if store and is_new:
                store(run, value)

        finish_alone = partial(call_as_tenant, hold.organisation_id, "runs_finish_step", *row)
        if store and has_rows(value):
            await self.transact(finish_with_rows)
        elif await in_database(finish_alone) is None:
            raise LeaseLost
        return value

    async def today(self) -> date:
        async def read_clock() -> date:
            return timezone.localdate()

        return await self.step("today", date, read_clock)

    async def once(self, key: str, write: Callable[[Run], object], *, inputs: object = None) -> None:
        """Write rows once for these inputs, however often the run is driven."""
        await self.step(key, type(None), _nothing, inputs=inputs, store=lambda run, _: write(run))

    async def announce(self, key: str, kind: str, /, **data: object) -> None:
        await self.step(key, type(None), _nothing, event=(kind, data))

    async def invite(self, key: str, kind: Remark.Kind, question: str) -> str:
        """Waits for a person, and returns what they said: nothing, if they only let the run go on."""
        remark = await self.transact(lambda run: run.remarks.filter(invitation=key).first())
        if remark is None:
            raise NeedsAnswer(question, [f"{kind}:{key}"])
        return remark.text

    async def begin(self, phase: str, phases: Sequence[str], *, again: int = 0) -> None:
        """`again` numbers a phase that a person has asked to have repeated."""
        number = phases.index(phase) + 1
        await self.announce(
            f"phase.{phase}" + f".{again}" * bool(again),
            "phase",
            name=phase,
            number=number,
            of=len(phases),
            phases=phases,
        )

    async def ask(
        self,
        key: str,
        who: Role | Model,
        prompt: Prompt,
        read: Callable[[str], T],
        *,
        max_tokens: int,
        schema: type[BaseModel] | None = None,
        schema_on_retry: type[BaseModel] | None = None,
        review: Callable[[T], Sequence[str]] = lambda _: (),
        speaker: Speaker | None = None,
        retry: bool = True,
    ) -> T:
        """A model's reply as `read` makes it, after at most one retry that says exactly what was wrong.

        `read` raises Unreadable for a reply that is no use. `review` lists faults that are worth the retry
        but not worth losing the reply over. With a `speaker`, viewers see the text as it arrives.
        """
        request = replace(self._request(key, who, prompt, max_tokens), schema=schema)

        def on_text(text: str, afresh: bool) -> None:
            if speaker:
                self._drafts.add(self._hold, key, speaker, text, afresh)

        usable: list[T] = []
        try:
            for _ in range(2 if retry else 1):
                reply = await self._caller.reply_to(key, request, on_text)
                try:
                    usable.append(_read(read, _whole_text(key, reply, request)))
                    if not (fault := " ".join(review(usable[-1]))):
                        break
                except Unreadable as error:
                    fault = str(error)
                request = _corrected(request, reply, fault, schema if usable else schema_on_retry or schema)
            if not usable:
                raise StepFailed(key, f"The model's reply could not be used. {fault}")
        except StepFailed as failure:
            if not usable:
                reason = failure.reason
                await self._drafts.finish(self._hold, key)
                await self.transact(lambda run: reject_replies(run, key, reason))
                raise
        if speaker:
            await self._drafts.finish(self._hold, key)
        return usable[-1]

    async def search(
        self, key: str, who: Role | Model, prompt: Prompt, *, max_tokens: int, searches: int
    ) -> Reply:
        """One call with the vendor's web search. Its sources stand even if its text was cut short."""
        request = replace(self._request(key, who, prompt, max_tokens), searches=searches)
        return await self._caller.reply_to(key, request, lambda *_: None)

    def _request(self, key: str, who: Role | Model, prompt: Prompt, max_tokens: int) -> Request:
        return Request(
            model=who if isinstance(who, Model) else self.profile.models[who],
            step=f"{self.format}/{key}",
            system=prompt.system,
            shared=prompt.shared,
            own=prompt.own,
            max_tokens=max_tokens,
            cache=prompt.cached,
            pictures=prompt.pictures,
        )


async def fan_out(work: Iterable[Awaitable[T]]) -> list[T | StepFailed]:
    """Results in the order given. Every sibling finishes, even if another fails: each is paid for."""
    results = await asyncio.gather(*work, return_exceptions=True)
    kept: list[T | StepFailed] = []
    for result in results:
        if isinstance(result, BaseException) and not isinstance(result, StepFailed):
            raise result
        kept.append(result)
    return kept


@cache
def adapter_for(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


async def _nothing() -> None:
    pass


def _read(read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except Unreadable:
        raise
    except Exception as error:
        # A reply that trips the reader must be asked for again: kept, it would trip every resume too.
        log_fault("Reading a reply", error)
        raise Unreadable(f"It is too irregular to read ({type(error).__name__}).") from None


def _whole_text(key: str, reply: Reply, request: Request) -> str:
    if reply.stop == "refused":
        raise StepFailed(
            key, f"{request.model.name} refused to answer. Check the brief for what it may object to."
        )
    if reply.stop == "truncated":
        raise Unreadable(f"It was cut off (truncated) at the limit of {request.max_tokens:,} tokens.")
    if not reply.text.strip():
        raise Unreadable("It was empty.")
    return reply.text


def _corrected(request: Request, reply: Reply, fault: str, schema: type[BaseModel] | None) -> Request:
    if reply.stop == "truncated":
        note = f"Your last reply could not be used. {fault} Write it again, more briefly."
        request = replace(request, max_tokens=int(request.max_tokens * ROOM_AFTER_TRUNCATION))
    else:
        echo = quoted("your_last_reply", Truncator(reply.text).chars(LONGEST_ECHO_CHARACTERS, CUT_HERE))
        note = (
            f"{echo}\n\n{quoted('what_is_wrong', fault)}\n\nPut that right, and send the whole reply again."
        )
    return replace(
        request,
        own=f"{request.own}\n\n{note}",
        schema=schema,
        cache=request.cache and schema is request.schema,
    )
