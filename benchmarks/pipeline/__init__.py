"""A run's time and cost, beside those of the plain pipeline that others run."""
