import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from noodlebar.domain.model import Chit, Tender

if TYPE_CHECKING:
    from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Event:
    chit: Chit


@dataclass(frozen=True)
class ChitRepriced(Event):
    was_fen: int


@dataclass(frozen=True)
class ChitVoided(Event):
    pass


@dataclass(frozen=True)
class ChitSettled(Event):
    tender: Tender
    reference: str


@dataclass(frozen=True)
class ChitRefunded(Event):
    tender: Tender
    reference: str
    amount_fen: int


E = TypeVar("E", bound=Event)


class EventBus:
    def __init__(self) -> None:
        self._handlers: defaultdict[type, list[Callable[..., Any]]] = defaultdict(list)
        self._listeners: defaultdict[type, list[Callable[..., Any]]] = defaultdict(list)

    def on(self, kind: type[E], handler: Callable[["UnitOfWork", E], None]) -> None:
        """The handler runs inside the unit of work, and stands or falls with it."""
        self._handlers[kind].append(handler)

    def after_commit(self, kind: type[E], listener: Callable[[E], None]) -> None:
        """The listener runs once the unit of work is over. If it fails, that is only logged."""
        self._listeners[kind].append(listener)

    def handle(self, work: "UnitOfWork", event: Event) -> None:
        for handler in self._handlers[type(event)]:
            handler(work, event)

    def tell(self, event: Event) -> None:
        for listener in self._listeners[type(event)]:
            try:
                listener(event)
            except Exception:
                log.exception("A listener for %s failed", type(event).__name__)
