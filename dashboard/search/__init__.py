"""Search across briefs, runs and documents."""
