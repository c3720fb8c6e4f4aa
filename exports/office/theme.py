"""The agency's brand as an Office theme, so that whatever is added to a file later matches it."""

from html import escape

from accounts.branding.colours import LIGHT_GROUND, WHITE, mixed, readable_on
from exports.inks import EDGE, INK, MUTED
from exports.look import Look
from exports.office.text import xml_safe

FONT = "Arial"  # on every machine, or a twin of the same widths is, so text can be measured here
DRAWING = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'


def theme_xml(look: Look) -> bytes:
    colours = {
        "dk1": INK,
        "lt1": WHITE,
        "dk2": readable_on(LIGHT_GROUND, look.colour),
        "lt2": LIGHT_GROUND,
        "accent1": look.colour,
        "accent2": readable_on(LIGHT_GROUND, look.accent),  # bullets and bars are drawn in it
        "accent3": mixed(look.colour, WHITE, 0.45),
        "accent4": mixed(look.accent, WHITE, 0.45),
        "accent5": MUTED,
        "accent6": EDGE,
        "hlink": readable_on(LIGHT_GROUND, look.accent),
        "folHlink": MUTED,
    }
    name = escape(xml_safe(look.agency))
    scheme = "".join(f'<a:{key}><a:srgbClr val="{rgb[1:]}"/></a:{key}>' for key, rgb in colours.items())
    faces = f'<a:latin typeface="{FONT}"/><a:ea typeface=""/><a:cs typeface="{FONT}"/>'
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    lines = "".join(f'<a:ln w="{width}">{fill}</a:ln>' for width in (6350, 12700, 19050))
    return (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?><a:theme {DRAWING} name="{name}">'
        f'<a:themeElements><a:clrScheme name="{name}">{scheme}</a:clrScheme>'
        f'<a:fontScheme name="{FONT}"><a:majorFont>{faces}</a:majorFont><a:minorFont>{faces}</a:minorFont>'
        f'</a:fontScheme><a:fmtScheme name="Flat"><a:fillStyleLst>{fill * 3}</a:fillStyleLst>'
        f"<a:lnStyleLst>{lines}</a:lnStyleLst>"
        f"<a:effectStyleLst>{'<a:effectStyle><a:effectLst/></a:effectStyle>' * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    ).encode()
