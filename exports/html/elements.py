"""Building HTML in which a plain string is always text. Templates would take several times as long."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Union

from django.utils.safestring import SafeString

Content = Union[str, None, Iterable["Content"]]  # noqa: UP007  # `|` cannot take a forward reference

VOID = ("input",)


def element(name: str, /, *children: Content, **attributes: object) -> SafeString:
    """`class_` is written class, and `data_ref` data-ref. An attribute that is None is left out."""
    opening = name
    for key, value in attributes.items():
        if value is not None:
            opening += _attribute(key, str(value))
    return SafeString(f"<{opening}>" if name in VOID else f"<{opening}>{_html(children)}</{name}>")


def joined(content: Content) -> SafeString:
    return SafeString(_html([content]))


def _html(children: Iterable[Content]) -> str:
    parts = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if isinstance(child, SafeString) else escape(child))
        elif child:
            parts.append(_html(child))
    return "".join(parts)


@lru_cache(maxsize=1024)
def _attribute(keyword: str, value: str) -> str:
    return f' {keyword.rstrip("_").replace("_", "-")}="{escape(value)}"'
