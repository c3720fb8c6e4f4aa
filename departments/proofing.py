"""A package's document while the departments are still at work."""

from debates.delivering import outline_of, section
from departments.document import WORK_IN_ORDER
from departments.firm import Firm
from departments.work import Work
from exports.document import Fold
from exports.proofs import set_out, show_sections
from prose.segments import Prose


async def set_out_package(firm: Firm) -> None:
    say = firm.room.say
    works = (section(say, key, [], n) for n, key in enumerate((*WORK_IN_ORDER, "claims"), 1))
    sections = [section(say, "standing", []), *works, section(say, "register", [])]
    await set_out(firm.run, outline_of(firm.room, Prose.of(), sections))


async def show_work(firm: Firm, work: Work) -> None:
    """Nothing that may be seen outside is shown before the whole package has been checked for claims."""
    if work.exposure == "internal" and work.agent in WORK_IN_ORDER:
        say, number = firm.room.say, WORK_IN_ORDER.index(work.agent) + 1
        blocks = [*work.head, Fold(summary=say("in_full"), blocks=work.body)]
        key = firm.key(work.agent, work.version)
        await show_sections(firm.run, key, [section(say, work.agent, blocks, number)])
