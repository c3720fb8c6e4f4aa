"""A list of topics, as an editor, a notes app or a spreadsheet saves one."""

import re

from accounts.errors import Refused
from briefs.reading import LARGEST_FILE_BYTES, decode, tidy

HEADING = re.compile(r"#+(?:\s|$)")  # with its space: "#MeToo went too far" is a topic
BULLET = re.compile(r"^(?:[-*•–]|\d{1,3}[.)])\s+")
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


def read_topics(content: bytes, name: str) -> list[str]:
    """Each once, or a repeated topic would count as fresh evidence."""
    topics: dict[str, str] = {}
    for line in map(str.strip, decode(content, name, LARGEST_FILE_BYTES).splitlines()):
        if cell := QUOTED_CELL.fullmatch(line):
            line = cell[1].replace('""', '"')  # noqa: PLW2901
        if not HEADING.match(line) and any(character.isalnum() for character in line):
            topic = tidy(" ".join(BULLET.sub("", line).split()), name)
            topics.setdefault(topic.casefold(), topic)
    if not topics:
        raise Refused(f"{name} holds no topics. Write one on each line.")
    return list(topics.values())
