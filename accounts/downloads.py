"""A file that a door hands over."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from accounts.actors import Actor


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    source: bytes | Callable[[], bytes]  # a slow file is made when it is first read, after the transaction

    @cached_property
    def content(self) -> bytes:
        return self.source() if callable(self.source) else self.source

    def recorded(self, actor: Actor, write_record: Callable[[], object]) -> "File":
        """Once it exists, so that a file that was refused is not in the history."""

        def made() -> bytes:
            content = self.content
            with actor.tenant():
                write_record()
            return content

        return replace(self, source=made if callable(self.source) else made())


def attachment(file: File) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file.name)
    return HttpResponse(file.content, file.media_type, headers={"Content-Disposition": disposition})
