"""Having a model read scanned pages, before anything else is bought for a run."""

import asyncio
from functools import partial
from uuid import UUID

from pydantic import BaseModel

from accounts.errors import Refused
from briefs.models import BriefVersion
from briefs.reading import CONTROL, tidy
from briefs.storing import Words, amend_for
from briefs.uploads.isolation import draw_apart
from briefs.uploads.models import Upload
from briefs.uploads.parsing.parsed import listed
from briefs.uploads.reading import unread_mark
from runs.context import RunContext, fan_out
from runs.models import Run, Step
from runs.outcomes import NeedsAnswer, RunFailed, StepFailed
from runs.prompts import Prompt
from runs.replies import read_json

READ_STEP, ASKED_STEP = "scans", "scans.asked"
PAGES_AT_ONCE = 4  # each is drawn by a process of its own
LONGEST_PAGE_TOKENS = 4_000  # a full page of small print, in a script that takes many tokens


class Transcript(BaseModel):
    legible: bool
    text: str


async def read_scans(run: RunContext) -> None:
    """Moves the run to a new version that holds what was read. Only once: later steps rest on the text."""
    # A run that takes up a strategy inherits figures which point into the text as it is.
    if run.profile.built_in_simulator or run.options.get("strategy"):
        return
    unread = await run.transact(lambda row: [] if _output_of(row, READ_STEP) else _unread(row))
    if not unread:
        return
    turns = asyncio.Semaphore(PAGES_AT_ONCE)

    async def read_all() -> dict[str, str]:
        pages = [(upload, page) for upload, numbers in unread for page in numbers]
        texts = await fan_out(_read_page(run, upload, page, turns) for upload, page in pages)
        return {
            unread_mark(upload.name, page): text
            for (upload, page), text in zip(pages, texts, strict=True)
            if text and not isinstance(text, StepFailed)
        }

    try:
        await run.step(READ_STEP, dict[str, str], read_all, store=_join_brief)
    except Refused as refusal:
        raise RunFailed(f"The scanned pages could not join the brief. {refusal}") from None
    run.brief_version_id = await run.transact(lambda row: row.brief_version_id)


async def settle_scans(run: RunContext) -> None:
    """Reads what can be read, and waits once for a person if a page could not be."""
    await read_scans(run)
    if run.profile.built_in_simulator:  # which costs nothing, and the upload has already named the pages
        return
    unread = await run.transact(lambda row: _output_of(row, READ_STEP) and _unread(row))
    if not unread:
        return

    async def this_version() -> UUID:
        return run.brief_version_id

    asked_at = await run.transact(lambda row: _output_of(row, ASKED_STEP))
    if not asked_at or str(run.brief_version_id) in asked_at:  # an answer moves the run to another version
        await run.step(ASKED_STEP, UUID, this_version)
        pages = "; ".join(f"{listed('page', numbers)} of {upload.name}" for upload, numbers in unread)
        advice = 'Type what they say, or answer "go on" to do without them.'
        raise NeedsAnswer(f"No model could read these scanned images: {pages}. {advice}", ["scans"])


def _output_of(run: Run, key: str) -> str:
    """Whichever version of the brief the step was done for."""
    return Step.objects.filter(run=run, key=key).values_list("output", flat=True).first() or ""


def _unread(run: Run) -> list[tuple[Upload, list[int]]]:
    version = run.brief_version
    uploads = Upload.objects.filter(brief=version.brief_id).exclude(scans=[]).order_by("created_at", "name")
    newest = {upload.name: upload for upload in uploads}
    return [(upload, pages) for upload in newest.values() if (pages := upload.unread_in(version.prose))]


async def _read_page(run: RunContext, upload: Upload, page: int, turns: asyncio.Semaphore) -> str:
    """Its words under a label, or nothing if the model could not see them."""
    key = f"scan.{upload.pk.hex}.{page}"
    async with turns:
        try:
            picture = await asyncio.to_thread(draw_apart, upload.name, bytes(upload.content), page)
        except Refused as refusal:
            raise StepFailed(key, str(refusal)) from None
        transcript = await run.ask(
            key,
            "utility",
            Prompt(run.words("scanned_page"), (), f"Transcribe page {page}.", pictures=(picture,)),
            partial(read_json, Transcript),
            max_tokens=LONGEST_PAGE_TOKENS,
            schema=Transcript,
        )
    if not transcript.legible:
        return ""
    label = f"Page {page} of {upload.name} is a scanned image, read by a model"
    if words := CONTROL.sub("", transcript.text).strip():
        return f"[{label}. Check it against the original.]\n{words}\n[End of what the model read.]"
    return f"[{label}, which found no words on it.]"


def _join_brief(run: Run, read: dict[str, str]) -> None:
    def with_the_pages(version: BriefVersion) -> Words:
        prose = version.prose
        for mark, text in read.items():
            prose = prose.replace(mark, text, 1)
        return prose and tidy(prose), version.settlements

    if read:
        amend_for(run, run.started_by_id, with_the_pages)
