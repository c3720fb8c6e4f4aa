"""Find the figures in prose.

The text is folded to plain characters and cut into tokens. A number is read with its currency, scale and
unit, and is a figure unless a rule knows it for a date, a label, a specification or a turn of phrase.
Every rule looks a bounded way around its number, so time is linear in the text.
"""

from prose.scanner.quantity import Kind, Quantity
from prose.scanner.scanning import read_quantity, scan, scans_remembered

__all__ = ["Kind", "Quantity", "read_quantity", "scan", "scans_remembered"]
