"""What the PDF and the Word file share: a document reduced to the few things that a page holds."""

from pathlib import Path

FONTS = Path(__file__).parent / "fonts"
