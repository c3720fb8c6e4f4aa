"""Sending a takeout without holding it in memory."""

from collections.abc import AsyncIterator
from tempfile import TemporaryFile

from asgiref.sync import sync_to_async
from django.http import FileResponse
from django.utils import timezone

from accounts.actors import Actor
from operations.takeout import write_takeout


class LargeFile(FileResponse):
    """Under ASGI, Django reads a plain file whole before it sends the first byte."""

    block_size = 1 << 20

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = iter(self)
        while chunk := await sync_to_async(lambda: next(chunks, b""))():
            yield chunk


def takeout_download(actor: Actor) -> LargeFile:
    file = TemporaryFile()  # noqa: SIM115  the response closes it
    write_takeout(actor, file)
    file.seek(0)
    name = f"obelus-{timezone.now():%Y-%m-%d}.zip"
    return LargeFile(file, as_attachment=True, filename=name)
