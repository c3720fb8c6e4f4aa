"""What waits for an admin, and what an admin can do about it."""
