"""An agency's own seats, rosters and model choices."""
