from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import ClassVar

from noodlebar.clock import MINUTE_MS

CHIT_LIFE_MS = 30 * MINUTE_MS


class Stage(IntEnum):
    OPEN = 10
    SENT = 20
    SERVED = 30
    VOID = 80
    REFUNDED = 90


class SlipState(IntEnum):
    WAITING = 0
    DONE = 1
    WITHDRAWN = 9


class Station(str, Enum):
    NOODLES = "noodles"
    COLD = "cold"
    DRINKS = "drinks"


class Tender(str, Enum):
    CASH = "cash"
    CARD = "card"
    ALIPAY = "alipay"


@dataclass
class Entity:
    """One row of TABLE. Its fields are the columns."""

    TABLE: ClassVar[str]
    id: int = field(default=0, kw_only=True)


@dataclass
class StaffMember(Entity):
    TABLE = "staff"
    name: str
    password_hash: str


@dataclass
class DiningTable(Entity):
    TABLE = "dining_tables"
    label: str
    pin: str
    service_percent: int = 0


@dataclass
class Sitting(Entity):
    TABLE = "sittings"
    table_id: int
    is_seated: bool = True
    wants_waiter: bool = False


@dataclass
class Dish(Entity):
    """A set meal is a dish with parts. Its parts are cooked and counted; it is only priced."""

    TABLE = "dishes"
    sku: str
    name: str
    price_fen: int
    station: Station = Station.NOODLES
    daily_portions: int = 0


@dataclass
class SetPart(Entity):
    TABLE = "set_parts"
    set_id: int
    dish_id: int


@dataclass
class DishOption(Entity):
    TABLE = "dish_options"
    dish_id: int
    name: str
    extra_fen: int


@dataclass
class Portions(Entity):
    TABLE = "portions"
    dish_id: int
    day: str
    taken: int = 0


@dataclass
class Chit(Entity):
    TABLE = "chits"
    code: str
    sitting_id: int
    opened_at: int
    stage: Stage = Stage.OPEN
    food_fen: int = 0
    total_fen: int = 0
    paid_fen: int = 0
    refunded_fen: int = 0

    @property
    def lapses_at(self) -> int:
        return self.opened_at + CHIT_LIFE_MS

    def apply_service_charge(self, percent: int) -> None:
        """Half a fen rounds up."""
        self.total_fen = self.food_fen + (self.food_fen * percent + 50) // 100


@dataclass
class ChitLine(Entity):
    TABLE = "chit_lines"
    chit_id: int
    dish_id: int
    name: str
    options: str
    unit_fen: int
    quantity: int


@dataclass
class Slip(Entity):
    TABLE = "slips"
    chit_id: int
    station: Station
    text: str
    state: SlipState = SlipState.WAITING


@dataclass
class Taking(Entity):
    """Money out is negative. An entry made by hand has no chit."""

    TABLE = "takings"
    chit_id: int | None
    tender: Tender
    amount_fen: int
    reference: str
    taken_at: int
    day: str
