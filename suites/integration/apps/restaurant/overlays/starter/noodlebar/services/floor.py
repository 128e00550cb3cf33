"""Who sits where."""

import secrets

from noodlebar.domain.model import Chit, DiningTable, Sitting, Stage
from noodlebar.errors import Conflict, NotSignedIn
from noodlebar.services import ordering
from noodlebar.storage.unit_of_work import UnitOfWork


def sit_down(work: UnitOfWork, label: str, pin: str) -> Sitting:
    """Joins the party at the table, or starts one."""
    table = work.find(DiningTable, label=label)
    if table is None or not secrets.compare_digest(table.pin.encode(), pin.encode()):
        raise NotSignedIn("That is not this table's pin.")
    return work.find(Sitting, table_id=table.id, is_seated=True) or work.add(Sitting(table.id))


def move(work: UnitOfWork, sitting: Sitting, table: DiningTable) -> None:
    """What the party has not paid for yet bears the service charge of the new table."""
    if work.find(Sitting, table_id=table.id, is_seated=True):
        raise Conflict(f"Table {table.label} is taken.")
    sitting.table_id = table.id
    for chit in work.all(Chit, sitting_id=sitting.id, stage=Stage.OPEN):
        chit.apply_service_charge(table.service_percent)


def clear(work: UnitOfWork, sitting: Sitting) -> None:
    sitting.is_seated = False
    for chit in work.all(Chit, sitting_id=sitting.id, stage=Stage.OPEN):
        ordering.void(work, chit)
