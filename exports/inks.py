"""The colours that every kind of file has in common, whatever the brand."""

INK, MUTED, EDGE = "#1f1d19", "#68635a", "#b9b2a2"
GOOD, WARN, BAD = "#246b45", "#835808", "#ab2b21"
OUTCOMES = {"holds": GOOD, "fails": BAD, "unknown": WARN}  # of a check
