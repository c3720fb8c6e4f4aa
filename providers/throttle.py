"""How fast one key may call one model, from what its vendor has told this worker or any other."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from uuid import uuid4

from providers.headers import Allowance
from providers.types import Request

MINUTE_SECONDS = 60
SPARE_SECONDS = 1  # of each allowance is left unused, since calls that set out apart can arrive together
IN_SIGHT = 0.5  # with less than this share of an allowance left, workers tell each other
CALLING_SECONDS = 2  # how long a worker counts as using a key after it last wanted to: several heartbeats


@dataclass(frozen=True)
class Report:
    """What one worker tells the others about one throttle."""

    fingerprint: str
    pause_seconds: float
    allowances: Mapping[str, Allowance]
    age_seconds: float = 0


@dataclass(frozen=True)
class Ticket:
    """One call's leave to go."""

    given_at: float
    spent: Counter[str]  # by this worker, up to and with this call


@dataclass
class Bucket:
    """An allowance as vendors keep it: it refills evenly, up to a minute's worth."""

    per_minute: float
    level: float
    at: float

    def left(self, now: float) -> float:
        return min(self.per_minute, self.level + (now - self.at) * self.per_minute / MINUTE_SECONDS)

    def seconds_until(self, amount: float, now: float) -> float:
        """More than it can ever hold waits until it is full, and the vendor decides."""
        per_second = self.per_minute / MINUTE_SECONDS
        return (min(amount + SPARE_SECONDS * per_second, self.per_minute) - self.left(now)) / per_second


def needs_of(request: Request) -> Counter[str]:
    """The most that a call can take of each allowance. The next response says what it did take."""
    prompt, reply = request.prompt_tokens, request.max_tokens
    return Counter(requests=1, input=prompt, output=reply, tokens=prompt + reply)


class Throttle:
    """Each of N workers counts every call of its own N times, so that together they keep to the limit."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._buckets: dict[str, Bucket] = {}
        self._spent: Counter[str] = Counter()
        self._workers = 1
        self._in_flight = self._most_in_flight = 0
        self._read_at = self._calling_until = self._narrow_until = -math.inf
        # Apart, since a pause that was passed on again would come back a little longer each time.
        self._own_pause_until = self._heard_pause_until = -math.inf

    def wait_seconds(self, needs: Counter[str]) -> float:
        """Zero if the call may go now. It may be less once another call is taken or ends."""
        now = self._clock()
        waits = [max(self._own_pause_until, self._heard_pause_until) - now, 0]
        waits += [
            bucket.seconds_until(needs[name] * self._workers, now) for name, bucket in self._buckets.items()
        ]
        self._calling_until = now + max(waits) + CALLING_SECONDS
        return max(*waits, self._narrow_until - now if self._in_flight >= self._most_in_flight else 0)

    def admit(self, needs: Counter[str]) -> Ticket:
        now = self._clock()
        for name, bucket in self._buckets.items():
            bucket.level, bucket.at = bucket.left(now) - needs[name] * self._workers, now
        self._spent = self._spent + needs
        self._in_flight += 1
        return Ticket(now, self._spent)

    def give_back(self, needs: Counter[str]) -> None:
        """The call was admitted and then not sent, so no response will say that it took nothing."""
        for name, bucket in self._buckets.items():
            bucket.level += needs[name] * self._workers
        self._spent = self._spent - needs

    def read(self, ticket: Ticket, allowances: Mapping[str, Allowance]) -> None:
        """They are as of when the call was sent, however long the model thought before it answered."""
        if allowances and ticket.given_at >= self._read_at:
            self._read_at, since = ticket.given_at, self._spent - ticket.spent
            self._buckets = {
                name: Bucket(per_minute, left - since[name] * self._workers, ticket.given_at)
                for name, (per_minute, left) in allowances.items()
            }

    def taken(self) -> None:
        """The vendor has begun a reply. So after a refusal one call tries it, then two, then three."""
        self._most_in_flight += 1

    def ended(self) -> None:
        self._in_flight -= 1

    def pause(self, seconds: float) -> None:
        now = self._clock()
        self._own_pause_until = max(self._own_pause_until, now + seconds)
        self._calling_until = max(self._calling_until, now + CALLING_SECONDS)

    def narrow(self) -> None:
        """A call was refused for its rate, so for a minute no more go at once than are in flight now."""
        now, in_flight = self._clock(), max(self._in_flight, 1)
        self._most_in_flight = min(self._most_in_flight, in_flight) if now < self._narrow_until else in_flight
        self._narrow_until = max(now, self._own_pause_until, self._heard_pause_until) + MINUTE_SECONDS

    def report(self, fingerprint: str) -> Report | None:
        """None unless this worker is calling, with a limit in sight."""
        now = self._clock()
        if now >= self._calling_until:
            return None
        left = {name: Allowance(each.per_minute, each.left(now)) for name, each in self._buckets.items()}
        is_low = any(each.left < IN_SIGHT * each.per_minute for each in left.values())
        if is_low or now < max(self._narrow_until, self._own_pause_until):
            return Report(fingerprint, max(self._own_pause_until - now, 0), left)
        return None

    def hear(self, reports: Sequence[Report]) -> None:
        """The latest from each of the other workers."""
        now = self._clock()
        self._workers = 1 + sum(report.age_seconds < CALLING_SECONDS for report in reports)
        for report in reports:
            made_at = now - report.age_seconds
            if report.pause_seconds > report.age_seconds:
                is_news = now >= self._heard_pause_until
                self._heard_pause_until = max(self._heard_pause_until, made_at + report.pause_seconds)
                if is_news:
                    self.narrow()
            # One that is calling has its own responses to go by, and would count the others' calls twice.
            if report.allowances and now >= self._calling_until and made_at > self._read_at:
                self._read_at = made_at
                self._buckets = {name: Bucket(*each, made_at) for name, each in report.allowances.items()}


class Throttles(defaultdict[str, Throttle]):
    """By `Endpoint.fingerprint`. One is made on hearsay too, so a worker's first call already knows."""

    def __init__(self) -> None:
        super().__init__(Throttle)
        self.worker = uuid4()  # whose reports these are

    def reports(self) -> list[Report]:
        return [report for fingerprint, each in self.items() if (report := each.report(fingerprint))]

    def hear(self, reports: Iterable[Report]) -> None:
        about: dict[str, list[Report]] = {fingerprint: [] for fingerprint in self}
        for report in reports:
            about.setdefault(report.fingerprint, []).append(report)
        for fingerprint, heard in about.items():
            self[fingerprint].hear(heard)
