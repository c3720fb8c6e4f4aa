"""Pictures in a line of text: the logo, and a chart's bars as shapes that can be recoloured."""

from collections.abc import Iterator

from exports.paged.manuscript import Drawing
from exports.word.xml import rgb, safe, w

EMU_PER_POINT = 12_700
PLAIN = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'


def picture(number: int, relationship: str, width: float, height: float, description: str) -> str:
    return _inline(
        number,
        f'name="Logo" descr="{safe(description)}"',
        "openxmlformats.org/drawingml/2006/picture",
        '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="Logo"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f"<pic:spPr><a:xfrm>{_place(0, 0, width, height)}</a:xfrm>{PLAIN}</pic:spPr></pic:pic>",
        _size(width, height),
    )


def bars(numbers: Iterator[int], drawing: Drawing, width: float, *, mirrored: bool) -> str:
    def rectangle(place: str, fill: str) -> str:
        named = f'<wps:cNvPr id="{next(numbers)}" name="Rectangle"/>'
        shape = f"<a:xfrm>{place}</a:xfrm>{PLAIN}{fill}<a:ln><a:noFill/></a:ln>"
        return f"<wps:wsp>{named}<wps:cNvSpPr/><wps:spPr>{shape}</wps:spPr><wps:bodyPr/></wps:wsp>"

    number = next(numbers)
    whole, size = _place(0, 0, width, drawing.height), _size(width, drawing.height)
    shapes = [rectangle(whole, "<a:noFill/>")]  # or the group would be stretched to its bars
    shapes += [
        rectangle(_place(*box), f'<a:solidFill><a:srgbClr val="{rgb(colour)}"/></a:solidFill>')
        for colour, box in drawing.boxes(width, mirrored=mirrored)
    ]
    frame = f'<wpg:grpSpPr><a:xfrm>{whole}<a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm></wpg:grpSpPr>'
    group = f"<wpg:wgp><wpg:cNvGrpSpPr/>{frame}{''.join(shapes)}</wpg:wgp>"
    return _inline(
        number, f'name="Bar {number}"', "microsoft.com/office/word/2010/wordprocessingGroup", group, size
    )


def _inline(number: int, names: str, kind: str, graphic: str, size: str) -> str:
    inline = (
        f'<wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>'
        f'<wp:docPr id="{number}" {names}/><a:graphic><a:graphicData uri="http://schemas.{kind}">{graphic}'
        "</a:graphicData></a:graphic></wp:inline>"
    )
    return w("r", w("drawing", inline))


def _place(x: float, y: float, width: float, height: float) -> str:
    return f'<a:off x="{x * EMU_PER_POINT:.0f}" y="{y * EMU_PER_POINT:.0f}"/><a:ext {_size(width, height)}/>'


def _size(width: float, height: float) -> str:
    return f'cx="{width * EMU_PER_POINT:.0f}" cy="{height * EMU_PER_POINT:.0f}"'
