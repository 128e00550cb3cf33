import { invalidRequest, missingObject } from '../wire/errors.js';
import { type ApiObject, HIDDEN, type IndexValue, type List } from './objects.js';

/** By indexed field: the value that it must have, or a choice of values. */
export type Criteria = Record<string, IndexValue | string[]>;

export interface Query {
  where?: Criteria;
  /** Epoch seconds, both ends included. */
  created?: { from: number; to: number };
  /** Default 10. */
  limit?: number;
  startingAfter?: string;
  endingBefore?: string;
}

/** The sequence number orders objects that were made in the same second. */
interface Position {
  created: number;
  sequence: number;
}

interface Slot<Stored> extends Position {
  object: Stored;
  isDeleted: boolean;
}

type Condition = [field: string, values: IndexValue[]];

/** One account's objects of one kind. A page costs a binary search plus its own length. */
export class Collection<Stored extends ApiObject> {
  readonly #objectName: string;
  readonly #byId = new Map<string, Slot<Stored>>();
  /** Oldest first, as is each run of an index. */
  readonly #all: Slot<Stored>[] = [];
  readonly #indexes: Map<string, Map<IndexValue, Slot<Stored>[]>>;
  #added = 0;

  constructor(objectName: string, indexedFields: readonly string[]) {
    this.#objectName = objectName;
    this.#indexes = new Map(indexedFields.map((field) => [field, new Map()]));
  }

  get size(): number {
    return this.#all.length;
  }

  find(id: string): Stored | undefined {
    const slot = this.#byId.get(id);
    return slot?.isDeleted ? undefined : slot?.object;
  }

  /** `param` names the parameter that gave the id. Without it, the id came from the path. */
  get(id: string, param?: string): Stored {
    const object = this.find(id);
    if (!object) throw missingObject(this.#objectName, id, param);
    return object;
  }

  /** For an id that the caller chose, if it chose one. */
  assertFree(id: string | undefined): void {
    if (id === undefined || !this.find(id)) return;
    const message = `This account already has a ${this.#objectName} "${id}".`;
    throw invalidRequest(message, { code: 'resource_already_exists', param: 'id' });
  }

  /** Like `find`, but also for an object that has been deleted. */
  lastKnown(id: string): Stored | undefined {
    return this.#byId.get(id)?.object;
  }

  /** Every match, oldest first. */
  all(where: Criteria = {}): Stored[] {
    return this.list('', { where, limit: Infinity }).data.reverse();
  }

  /** The values that an indexed field has had. */
  indexedValues(field: string): IndexValue[] {
    return [...(this.#indexes.get(field)?.keys() ?? [])];
  }

  add(object: Stored, created: number): void {
    const slot = { object, created, sequence: this.#added++, isDeleted: false };
    this.#byId.set(object.id, slot);
    insert(this.#all, slot);
    for (const field of this.#indexes.keys()) this.#index(field, slot);
  }

  replace(object: Stored): void {
    const slot = this.#slot(object.id);
    const moved = [...this.#indexes.keys()].filter(
      (field) => valueAt(slot.object, field) !== valueAt(object, field),
    );
    for (const field of moved) this.#unindex(field, slot);
    slot.object = object;
    for (const field of moved) this.#index(field, slot);
  }

  /** The id still works as a cursor, so a caller can delete while paging. */
  delete(id: string): { id: string; object: string; deleted: true } {
    const { object } = this.get(id);
    const slot = this.#slot(id);
    slot.isDeleted = true;
    this.#all.splice(firstFrom(this.#all, slot), 1);
    for (const field of this.#indexes.keys()) this.#unindex(field, slot);
    return { id, object, deleted: true };
  }

  /** Newest first. */
  list(url: string, query: Query): List<Stored> {
    const { limit = 10, endingBefore } = query;
    const conditions = Object.entries(query.where ?? {})
      .filter(([, value]) => value !== undefined)
      .map(([field, value]): Condition => [field, Array.isArray(value) ? [...new Set(value)] : [value]]);
    const [start, end] = this.#bounds(query);
    const step = endingBefore === undefined ? -1 : 1;

    // Nearest to the cursor first, with one to spare that shows whether there are more.
    const found: Slot<Stored>[] = [];
    for (const run of this.#shortestRuns(conditions)) {
      const first = firstFrom(run, start);
      const last = firstFrom(run, end) - 1;
      const enough = found.length + limit + 1;
      let index = step === 1 ? first : last;
      for (; index >= first && index <= last && found.length < enough; index += step) {
        const slot = run[index] as Slot<Stored>;
        if (meets(slot.object, conditions)) found.push(slot);
      }
    }
    found.sort((left, right) => step * compare(left, right));
    const data = found.slice(0, limit).map((slot) => slot.object);
    return { object: 'list', data: step === 1 ? data.reverse() : data, has_more: found.length > limit, url };
  }

  #slot(id: string, param?: string): Slot<Stored> {
    const slot = this.#byId.get(id);
    if (!slot) throw missingObject(this.#objectName, id, param);
    return slot;
  }

  /** The first position that may be listed, and the first after it that may not. */
  #bounds({ created, startingAfter, endingBefore }: Query): [Position, Position] {
    let start: Position = { created: created?.from ?? 0, sequence: 0 };
    let end: Position = { created: (created?.to ?? Infinity) + 1, sequence: 0 };
    if (endingBefore !== undefined) {
      const cursor = this.#slot(endingBefore, 'ending_before');
      if (compare(cursor, start) >= 0) start = { created: cursor.created, sequence: cursor.sequence + 1 };
    }
    if (startingAfter !== undefined) {
      const cursor = this.#slot(startingAfter, 'starting_after');
      if (compare(cursor, end) < 0) end = cursor;
    }
    return [start, end];
  }

  /** The runs of whichever condition leaves the fewest objects to look at. */
  #shortestRuns(conditions: readonly Condition[]): Slot<Stored>[][] {
    const lengthOf = (runs: unknown[][]): number => runs.reduce((total, run) => total + run.length, 0);
    let shortest = [this.#all];
    for (const [field, values] of conditions) {
      // An index leaves out the objects whose field is null.
      const index = values.includes(null) ? undefined : this.#indexes.get(field);
      const runs =
        field === 'id' ? this.#runsById(values) : index && values.map((value) => index.get(value) ?? []);
      if (runs && lengthOf(runs) < lengthOf(shortest)) shortest = runs;
    }
    return shortest;
  }

  #runsById(ids: readonly IndexValue[]): Slot<Stored>[][] {
    const slots = ids.flatMap((id) => this.#byId.get(String(id)) ?? []);
    return slots.filter((slot) => !slot.isDeleted).map((slot) => [slot]);
  }

  #index(field: string, slot: Slot<Stored>): void {
    const value = valueAt(slot.object, field);
    if (value === null || value === undefined) return;
    const index = this.#indexes.get(field);
    const run = index?.get(value);
    if (run) insert(run, slot);
    else index?.set(value, [slot]);
  }

  #unindex(field: string, slot: Slot<Stored>): void {
    const run = this.#indexes.get(field)?.get(valueAt(slot.object, field));
    run?.splice(firstFrom(run, slot), 1);
  }
}

function valueAt(object: ApiObject, field: string): IndexValue {
  if (!field.includes('.')) {
    return (
      field in object ? object[field] : (object[HIDDEN] as ApiObject | undefined)?.[field]
    ) as IndexValue;
  }
  let value: unknown = object;
  for (const name of field.split('.')) value = (value as ApiObject | null | undefined)?.[name];
  return value as IndexValue;
}

function meets(object: ApiObject, conditions: readonly Condition[]): boolean {
  return conditions.every(([field, values]) => values.includes(valueAt(object, field)));
}

function compare(left: Position, right: Position): number {
  return left.created - right.created || left.sequence - right.sequence;
}

/** The index of the first slot that is at `position` or later. */
function firstFrom(run: readonly Position[], position: Position): number {
  let low = 0;
  let high = run.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compare(run[middle] as Position, position) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert<Item extends Position>(run: Item[], slot: Item): void {
  const newest = run.at(-1);
  if (!newest || compare(newest, slot) < 0) run.push(slot);
  else run.splice(firstFrom(run, slot), 0, slot);
}
