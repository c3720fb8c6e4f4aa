"""What an agency has under way and what needs a person, at a glance; and search."""
