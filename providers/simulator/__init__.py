"""A stand-in for the vendors: a real HTTP server that speaks both protocols."""

from providers.simulator.questions import Answer, Question

__all__ = ["Answer", "Question"]
