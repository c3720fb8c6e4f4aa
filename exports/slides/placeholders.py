"""What a layout's placeholder inherits from its master, as far as fitting text to it needs."""

from accounts.branding.slide_templates import Box, Layout, Slot

DEFAULT_INSETS = {"lIns": 91_440, "rIns": 91_440, "tIns": 45_720, "bIns": 45_720}  # in EMU
DEFAULT_SIZE = 1800


def reference_to(slot: Slot) -> str:
    """What a slide's shape says to be this placeholder."""
    own = slot.shape.element.ph
    named = (f'{key}="{own.get(key)}"' for key in ("type", "idx") if own.get(key, "").isalnum())
    return f"<p:ph {' '.join(named)}/>"


def _inherited(layout: Layout, slot: Slot, path: str, in_styles: str = "") -> str:
    is_title, master = slot.kind in ("title", "ctrTitle"), layout.source.slide_master.element
    kind = "title" if is_title else slot.kind if slot.kind in ("ftr", "sldNum") else "body"
    found = slot.shape.element.xpath(f"p:txBody/{path}") or master.xpath(
        f".//p:sp[.//p:ph[@type='{kind}']]/p:txBody/{path}"
    )
    if not found and in_styles:
        found = master.xpath(f"p:txStyles/p:{'title' if is_title else 'body'}Style/{in_styles}")
    return str(found[0]) if found else ""


def _number(text: str, otherwise: int) -> int:
    return int(text) if text.isdecimal() else otherwise


def text_area(layout: Layout, slot: Slot, emu_per_point: float) -> Box:
    left, right, top, bottom = (
        _number(_inherited(layout, slot, f"a:bodyPr/@{side}"), default) / emu_per_point
        for side, default in DEFAULT_INSETS.items()
    )
    box = slot.box
    return Box(
        box.left + left, box.top + top, max(box.width - left - right, 1), max(box.height - top - bottom, 1)
    )


def type_of(layout: Layout, slot: Slot, emu_per_point: float) -> tuple[float, bool]:
    """Its size, and whether it is set in capitals."""
    size, capitals = (
        _inherited(layout, slot, f"a:lstStyle/{path}", path)
        for path in ("a:lvl1pPr/a:defRPr/@sz", "a:lvl1pPr/a:defRPr/@cap")
    )
    return _number(size, DEFAULT_SIZE) * 127 / emu_per_point, capitals in ("all", "small")
