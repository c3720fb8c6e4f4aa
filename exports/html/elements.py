"""Building HTML in which a plain string is always text. Templates would take several times as long."""

from collections.abc import Iterable
from html import escape
from typing import Union

from django.utils.safestring import SafeString

Content = Union[str, None, Iterable["Content"]]  # noqa: UP007  # `|` cannot take a forward reference

VOID = ("input",)


def element(name: str, /, *children: Content, **attributes: object) -> SafeString:
    """`class_` is written class, and `data_ref` data-ref. An attribute that is None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return SafeString(f"<{name}{written}>" + ("" if name in VOID else f"{joined(children)}</{name}>"))


def joined(content: Content) -> SafeString:
    if isinstance(content, SafeString):
        return content
    if isinstance(content, str):
        return SafeString(escape(content))
    return SafeString("".join(map(joined, content or ())))
