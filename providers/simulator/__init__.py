"""A stand-in for the vendors: a real HTTP server that speaks their protocols."""

from providers.simulator.faults import FAULT_KINDS, FaultKind
from providers.simulator.questions import Answer, Question
from providers.simulator.script import Hold, Received
from providers.simulator.simulator import Simulator

__all__ = ["FAULT_KINDS", "Answer", "FaultKind", "Hold", "Question", "Received", "Simulator"]
