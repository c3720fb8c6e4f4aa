"""The gate's points and verdicts, and the rulings that they allow."""

POINTS = ("permission", "claims", "offer", "audience", "platform", "rights")
PASS, FIX, VETO = "PASS", "FIX", "VETO"
MILDEST_FIRST = (PASS, FIX, VETO)

GO, GO_WITH_FIXES, NO_GO = "GO", "GO-WITH-FIXES", "NO-GO"
BEST_RULING = {PASS: GO, FIX: GO_WITH_FIXES}  # after a veto, or with no gate, there is only NO-GO
