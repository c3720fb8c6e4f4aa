"""Correcting a passage of a deliverable, and the revisions that this makes."""
