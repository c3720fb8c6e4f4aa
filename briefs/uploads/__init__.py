"""Reading the files that a brief arrives in."""
