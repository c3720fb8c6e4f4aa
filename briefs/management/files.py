from collections.abc import Iterable

from accounts.management.files import open_argument
from briefs.uploads.limits import LARGEST_UPLOAD_BYTES

FILE_HELP = "a PDF, DOCX, PPTX, text or Markdown file, or - for standard input"


def open_files(names: Iterable[str]) -> list[tuple[str, bytes]]:
    """The files of a brief that a command names, as an upload would bring them."""
    opened = (open_argument(name, LARGEST_UPLOAD_BYTES) for name in names)
    return [(name, content) for content, name in opened]
