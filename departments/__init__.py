"""The campaign: three departments of agents, and the checks between their work and the public."""
