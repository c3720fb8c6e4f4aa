"""Confidence intervals in which the topic is the unit: debates on one topic are not independent."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist, fmean, stdev

CONFIDENCE = 0.95
BISECTIONS = 50  # as many as a float has bits


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float | None  # None where a single topic cannot show how topics vary
    high: float | None
    topics: int


def topic_means(observations: Iterable[tuple[str, float]]) -> dict[str, float]:
    by_topic = defaultdict(list)
    for topic, value in observations:
        by_topic[topic].append(value)
    return {topic: fmean(values) for topic, values in by_topic.items()}


def mean_of(means: Collection[float], floor: float, ceiling: float) -> Estimate:
    """Student's t interval over the topics' means, cut to what the scale allows."""
    mean, count = fmean(means), len(means)
    if count < 2:
        return Estimate(mean, None, None, count)
    reach = t_critical(count - 1) * stdev(means) / math.sqrt(count)
    return Estimate(mean, max(floor, mean - reach), min(ceiling, mean + reach), count)


def rate_of(rates: Collection[float]) -> Estimate:
    """Wilson's interval with a trial for each topic. A t interval would claim certainty after a few wins."""
    rate, count = fmean(rates), len(rates)
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (rate * count + z**2 / 2) / (count + z**2)
    reach = z * math.sqrt(rate * (1 - rate) * count + z**2 / 4) / (count + z**2)
    return Estimate(rate, max(0, min(rate, centre - reach)), min(1, max(rate, centre + reach)), count)


@cache
def t_critical(freedom: int) -> float:
    """`statistics` has no t distribution, and SciPy is too much to install for one number."""
    low, high = 0.0, math.pi / 2
    for _ in range(BISECTIONS):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """P(|T| < √freedom · tan(angle)), exactly: a power of the cosine, integrated by its reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    area, whole = (angle, math.pi / 2) if freedom % 2 else (sine, 1.0)
    for power in range(2 if freedom % 2 else 3, freedom, 2):
        area = (sine * cosine ** (power - 1) + (power - 1) * area) / power
        whole *= (power - 1) / power
    return area / whole
