"""Telling what a file is from its bytes, since its name may say otherwise."""

import re

from briefs.uploads.parsing.parsed import Parsed, Unreadable

ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
PDF = re.compile(rb"(?:\A|[\r\n\x00]|\xef\xbb\xbf)%PDF-\d")
PDF_HEADER_BYTES = 1024  # viewers allow this much before the header
WHAT_IS_READ = "Obelus reads PDF, DOCX, PPTX, TXT and Markdown."
LOCKED = "is password-protected. Open it, save a copy without the password, and use that."
SPREADSHEET = "is a spreadsheet. Save it as PDF or CSV, or paste its rows."

OTHER_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyphei": (
        "is a picture. Save it as a PDF, which a model can read as a scan, or paste its words."
    ),
    rb"\{\\rtf": "is a rich-text file. Save it as DOCX or PDF.",
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)": "is a web page. Save it as PDF, or paste its words.",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "is an archive. Unpack it, and use the files inside.",
}
# By the name of a stream in the file's directory.
COMPOUND_KINDS = {
    "EncryptedPackage": LOCKED,
    "__properties_version1.0": "is an Outlook message. Paste its words, and add its attachments as files.",
    "WordDocument": "is in Word's legacy .doc format. Open it and save it as DOCX or PDF.",
    "PowerPoint Document": "is in PowerPoint's legacy .ppt format. Open it and save it as PPTX or PDF.",
    "Workbook": SPREADSHEET,
}


def is_document(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND)) or bool(PDF.search(content[:PDF_HEADER_BYTES]))


def refuse_other_kinds(content: bytes, suffix: str) -> None:
    """Of what is no document. Whatever passes is taken for text."""
    for signature, refusal in OTHER_KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise Unreadable(refusal)
    if content and suffix in (".pdf", ".docx", ".pptx"):
        raise Unreadable(
            f"is damaged, or is not the {suffix[1:].upper()} file that its name says. "
            "Save a new copy or, if it is plain text, end its name in .txt."
        )


def parse(content: bytes) -> Parsed:
    if content.startswith(COMPOUND):
        raise Unreadable(_compound_kind(content))
    if content.startswith(ZIP):
        return _parse_zip(content)
    from briefs.uploads.parsing.pdf import parse_pdf

    return parse_pdf(content)


def _compound_kind(content: bytes) -> str:
    found = (kind for stream, kind in COMPOUND_KINDS.items() if f"{stream}\0".encode("utf-16-le") in content)
    return next(found, "is in a legacy Office format, such as .doc or .ppt. Save it as DOCX, PPTX or PDF.")


def _parse_zip(content: bytes) -> Parsed:
    from briefs.uploads.parsing.package import Package
    from briefs.uploads.parsing.slides import parse_slides
    from briefs.uploads.parsing.word import parse_word

    package = Package(content)
    main = package.main_part()
    match main and main.root.tag:
        case "document" if main:
            return parse_word(main)
        case "presentation" if main:
            return parse_slides(main)
        case "workbook":
            raise Unreadable(SPREADSHEET)
    if "content.xml" in package.names:
        raise Unreadable("is an OpenDocument file. Save it as DOCX, PPTX or PDF.")
    if any(name.endswith(".iwa") for name in package.names):
        raise Unreadable("is a Pages, Keynote or Numbers file. Export it as DOCX, PPTX or PDF.")
    raise Unreadable(f"is a zip archive. Unpack it, and use the files inside. {WHAT_IS_READ}")
