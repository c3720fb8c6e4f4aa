"""What an agency's clients see and do."""
