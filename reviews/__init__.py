"""What waits for an admin, corrections to a deliverable, and approvals."""
