"""An Office file: a zip of XML parts that refer to one another."""

import io
import posixpath
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from briefs.uploads.limits import LARGEST_UNPACKED_BYTES, LIGHTEN, MEGABYTE
from briefs.uploads.parsing.parsed import Unreadable

Element = etree._Element

PARSER = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)


class Package:
    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(content))
        self.names = {name.lower(): name for name in self._zip.namelist()}  # Office ignores their case
        self._room_bytes = LARGEST_UNPACKED_BYTES
        self._parts: dict[str, Part] = {}

    def main_part(self) -> "Part | None":
        return next(iter(Part(self, "", etree.Element("package")).of_kind("officeDocument")), None)

    def part(self, name: str) -> "Part | None":
        if name.lower() not in self.names:
            return None
        if name not in self._parts:
            self._parts[name] = Part(self, name, self._xml(self.names[name.lower()]))
        return self._parts[name]

    def _xml(self, name: str) -> Element:
        with self._zip.open(name) as packed:
            source = packed.read(self._room_bytes + 1)  # the size that a zip declares may be a lie
        self._room_bytes -= len(source)
        if self._room_bytes < 0:
            raise Unreadable(f"unpacks to more than {LARGEST_UNPACKED_BYTES // MEGABYTE} MB. {LIGHTEN}")
        root = etree.fromstring(source, PARSER)
        if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
            raise Unreadable("declares XML entities, which Office never writes. Open it and save a new copy.")
        _simplify(root)
        return root


@dataclass
class Part:
    package: Package
    name: str
    root: Element

    def linked(self, link: str | None) -> "Part | None":
        return self.package.part(self._links[link][1]) if link in self._links else None

    def of_kind(self, kind: str) -> list["Part"]:
        found = (self.linked(link) for link, (its_kind, _) in self._links.items() if its_kind == kind)
        return list(filter(None, found))

    @cached_property
    def _links(self) -> dict[str | None, tuple[str, str]]:
        """The kind and the target of each link that stays inside the file."""
        folder, file = posixpath.split(self.name)
        links = self.package.part(posixpath.join(folder, "_rels", f"{file}.rels"))
        return {
            link.get("Id"): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in (links.root if links else ())
            if link.get("TargetMode") != "External"
        }


def value(element: Element | None, path: str, attribute: str = "val") -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else found.get(attribute, "")


def is_on(element: Element, path: str) -> bool:
    return element.find(path) is not None and value(element, path) not in ("0", "false", "off")


def _simplify(root: Element) -> None:
    """Drops namespaces, in which Strict and Transitional files differ. A link's id becomes `r_id`."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        for name in [str(name) for name in element.attrib if str(name).startswith("{")]:
            space, _, local = name.rpartition("}")
            element.set("r_" * space.endswith("relationships") + local, element.get(name, ""))
    for choice in list(root.iter("AlternateContent")):  # the same thing, once for each age of Office
        del choice[1:]
