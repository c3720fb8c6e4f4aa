"""WordprocessingML, written as text: building it as objects would take seconds for a long register."""

from html import escape

from exports.office.text import xml_safe

NAMESPACES = " ".join(
    f'xmlns:{prefix}="http://schemas.{address}"'
    for prefix, address in {
        "w": "openxmlformats.org/wordprocessingml/2006/main",
        "r": "openxmlformats.org/officeDocument/2006/relationships",
        "wp": "openxmlformats.org/drawingml/2006/wordprocessingDrawing",
        "a": "openxmlformats.org/drawingml/2006/main",
        "pic": "openxmlformats.org/drawingml/2006/picture",
        "wpg": "microsoft.com/office/word/2010/wordprocessingGroup",
        "wps": "microsoft.com/office/word/2010/wordprocessingShape",
    }.items()
)


def w(name: str, /, *children: str, **attributes: object) -> str:
    """Children are XML already. Their order matters to Word."""
    written = "".join(f' w:{key}="{safe(str(value))}"' for key, value in attributes.items())
    return f"<w:{name}{written}>{''.join(children)}</w:{name}>" if children else f"<w:{name}{written}/>"


def val(name: str, value: object) -> str:
    return w(name, val=value)


def part(root: str, *children: str) -> bytes:
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
    return f"{declaration}<w:{root} {NAMESPACES}>{''.join(children)}</w:{root}>".encode()


def safe(text: str) -> str:
    return escape(xml_safe(text))


def twips(points: float) -> int:
    return round(points * 20)


def rgb(colour: str) -> str:
    return colour[1:].upper()


def border(side: str, points: float, colour: str, space: int = 0) -> str:
    return w(side, val="single", sz=round(points * 8), space=space, color=rgb(colour))


def shading(colour: str) -> str:
    return w("shd", val="clear", color="auto", fill=rgb(colour))


def field_start(instruction: str) -> str:
    code = f'<w:instrText xml:space="preserve"> {safe(instruction)} </w:instrText>'
    return _field_sign("begin") + w("r", code) + _field_sign("separate")


def field(instruction: str, shown: str = "") -> str:
    return field_start(instruction) + shown + FIELD_END


def _field_sign(kind: str) -> str:
    return w("r", w("fldChar", fldCharType=kind))


FIELD_END = _field_sign("end")
TAB = w("r", w("tab"))
