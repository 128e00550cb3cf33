"""Each station sees only its own slips, and makes whatever is on them."""

import logging
from collections import defaultdict

from noodlebar.domain.events import ChitRefunded, ChitSettled
from noodlebar.domain.model import Chit, ChitLine, Slip, SlipState, Stage, Station
from noodlebar.errors import Conflict
from noodlebar.services import menu
from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


def write_slips(work: UnitOfWork, event: ChitSettled) -> None:
    by_station: defaultdict[Station, list[str]] = defaultdict(list)
    for line in work.all(ChitLine, chit_id=event.chit.id):
        note = f" ({line.options})" if line.options else ""
        for part in menu.parts_of(work, line.dish_id):
            by_station[part.station].append(f"{line.quantity} x {part.name}{note}")
    for station, entries in by_station.items():
        work.add(Slip(event.chit.id, station, "\n".join(entries)))


def withdraw_slips(work: UnitOfWork, event: ChitRefunded) -> None:
    if event.chit.stage is Stage.REFUNDED:
        for slip in work.all(Slip, chit_id=event.chit.id, state=SlipState.WAITING):
            slip.state = SlipState.WITHDRAWN


def finish(work: UnitOfWork, slip: Slip) -> None:
    if slip.state is not SlipState.WAITING:
        raise Conflict("This slip is not waiting.")
    slip.state = SlipState.DONE
    if not work.find(Slip, chit_id=slip.chit_id, state=SlipState.WAITING):
        work.get(Chit, id=slip.chit_id).stage = Stage.SERVED


def announce(event: ChitSettled) -> None:
    log.info("Chit %s went to the kitchen, paid by %s", event.chit.code, event.tender.value)
