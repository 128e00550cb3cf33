import sqlite3
from contextlib import ExitStack, closing
from enum import Enum
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints

from typing_extensions import Self

from noodlebar.domain.events import Event, EventBus
from noodlebar.domain.model import Entity
from noodlebar.errors import Missing
from noodlebar.storage.database import Database

T = TypeVar("T", bound=Entity)


class UnitOfWork:
    """One transaction. What is changed on the entities that it hands out is saved when the block ends well."""

    def __init__(self, database: Database, bus: EventBus, *, writes: bool) -> None:
        self._database = database
        self._bus = bus
        self._writes = writes
        self._entities: dict[tuple[str, int], Entity] = {}
        self._saved: dict[tuple[str, int], dict[str, Any]] = {}
        self._events: list[Event] = []

    def __enter__(self) -> Self:
        with ExitStack() as resources:
            if self._writes:
                resources.enter_context(self._database.writer_lock)
            self._connection = resources.enter_context(closing(self._database.connect()))
            self._connection.execute("BEGIN IMMEDIATE" if self._writes else "BEGIN")
            self._resources = resources.pop_all()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_details: object) -> None:
        # Closing the connection rolls back whatever was not committed.
        with self._resources:
            if failure or not self._writes:
                return
            self._flush()
            self._connection.commit()
        for event in self._events:
            self._bus.tell(event)

    def emit(self, event: Event) -> None:
        self._events.append(event)
        self._bus.handle(self, event)

    def add(self, entity: T) -> T:
        values = {name: value for name, value in vars(entity).items() if name != "id"}
        marks = ", ".join(f":{name}" for name in values)
        sql = f"INSERT INTO {entity.TABLE} ({', '.join(values)}) VALUES ({marks})"
        entity.id = self._connection.execute(sql, values).lastrowid or 0
        return self._track(entity)

    def remove(self, entity: Entity) -> None:
        self._connection.execute(f"DELETE FROM {entity.TABLE} WHERE id = ?", (entity.id,))
        del self._entities[entity.TABLE, entity.id]

    def select(self, kind: type[T], condition: str, *values: object) -> list[T]:
        self._flush()
        rows = self._connection.execute(f"SELECT * FROM {kind.TABLE} WHERE {condition} ORDER BY id", values)
        return [self._load(kind, row) for row in rows]

    def all(self, kind: type[T], **equal: object) -> list[T]:
        condition = " AND ".join(f"{column} = ?" for column in equal)
        return self.select(kind, condition or "TRUE", *equal.values())

    def find(self, kind: type[T], **equal: object) -> T | None:
        return next(iter(self.all(kind, **equal)), None)

    def get(self, kind: type[T], **equal: object) -> T:
        entity = self.find(kind, **equal)
        if entity is None:
            raise Missing(f"There is no such {kind.__name__.lower()}.")
        return entity

    def _load(self, kind: type[T], row: sqlite3.Row) -> T:
        known = self._entities.get((kind.TABLE, row["id"]))
        if known:
            return cast(T, known)
        values = dict(row)
        for name, convert in _conversions(cast(type, kind)).items():
            values[name] = convert(values[name])
        return self._track(kind(**values))

    def _track(self, entity: T) -> T:
        self._entities[entity.TABLE, entity.id] = entity
        self._saved[entity.TABLE, entity.id] = dict(vars(entity))
        return entity

    def _flush(self) -> None:
        for key, entity in self._entities.items():
            values = vars(entity)
            if values != self._saved[key]:
                changes = ", ".join(f"{name} = :{name}" for name in values if name != "id")
                self._connection.execute(f"UPDATE {entity.TABLE} SET {changes} WHERE id = :id", values)
                self._saved[key] = dict(values)


@cache
def _conversions(kind: type) -> dict[str, type]:
    """The fields that SQLite stores as something plainer."""
    types = {name: hint for name, hint in get_type_hints(kind).items() if isinstance(hint, type)}
    return {name: hint for name, hint in types.items() if issubclass(hint, (Enum, bool))}
