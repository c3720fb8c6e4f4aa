"""Small Word, PowerPoint and PDF files, built from their parts."""

import io
import zipfile

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = f'xmlns="urn:main" xmlns:w="urn:main" xmlns:r="{LINKS}"'


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xml(tag, inside):
    return f"<{tag} {SPACES}>{inside}</{tag}>"


def links(targets):
    """A part's name, less its digits, is its kind; whole, it is the link's id."""
    each = (
        f'<Relationship Id="{name}" Type="{LINKS}/{name.rstrip("0123456789")}" Target="{name}.xml"/>'
        for name in targets
    )
    return xml("Relationships", "".join(each))


def office(main, **parts):
    files = {f"{name}.xml": content for name, content in parts.items()}
    files |= {f"_rels/{name}.xml.rels": links(parts) for name in ("officeDocument", *parts)}
    return zipped({"_rels/.rels": links(["officeDocument"]), "officeDocument.xml": main, **files})


def docx(body, **parts):
    return office(xml("document", f"<body>{body}</body>"), **{n: xml(n, part) for n, part in parts.items()})


def pptx(*slides, **parts):
    named = {f"slide{number}": slide for number, slide in enumerate(slides, 1)}
    order = "".join(f'<sldId id="9" r:id="{name}"/>' for name in named)
    trees = {name: xml("sld", f"<cSld><spTree>{shapes}</spTree></cSld>") for name, shapes in named.items()}
    others = {name: xml(name, part) for name, part in parts.items()}
    return office(xml("presentation", f"<sldIdLst>{order}</sldIdLst>"), **trees, **others)


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(text, properties=""):
    return f"<p><pPr>{properties}</pPr>{run(text)}</p>"


def shape(text, left=0, top=0):
    place = f'<spPr><xfrm><off x="{left * 914_400}" y="{top * 914_400}"/></xfrm></spPr>'
    return f"<sp>{place}<txBody>{paragraph(text)}</txBody></sp>"


def pdf(*pages, encrypt=None):
    """A page is its one line of text, or a function that draws it."""
    file = io.BytesIO()
    canvas = Canvas(file, encrypt=encrypt)
    for page in pages:
        page(canvas) if callable(page) else canvas.drawString(40, 700, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (20, 30), 200)), 0, 0, 595, 842)
