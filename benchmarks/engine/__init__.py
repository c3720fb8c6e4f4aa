"""The engine under load: processor time, many runs at once, latency, fairness and several machines."""
