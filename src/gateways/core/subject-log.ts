export interface LogLimits {
  maxItems: number;
  /** The most that the sizes given to `append` may add up to. */
  maxSize: number;
}

interface Slot<Item> {
  item: Item;
  subject: string | undefined;
  size: number;
}

/** Items in order of arrival, indexed by subject. Past its limits it forgets the oldest. */
export class SubjectLog<Item> {
  readonly #slots = new Map<number, Slot<Item>>();
  readonly #bySubject = new Map<string, Set<Item>>();
  readonly #limits: LogLimits;
  #oldest = 1;
  #size = 0;

  constructor(limits: LogLimits) {
    this.#limits = limits;
  }

  /** The sequence number that the next item will get. The first is 1. */
  get nextSequence(): number {
    return this.#oldest + this.#slots.size;
  }

  append(item: Item, subject: string | undefined, size = 0): void {
    this.#slots.set(this.nextSequence, { item, subject, size });
    this.#size += size;
    if (subject !== undefined) {
      const related = this.#bySubject.get(subject) ?? new Set<Item>();
      this.#bySubject.set(subject, related.add(item));
    }
    while (this.#slots.size > this.#limits.maxItems || this.#size > this.#limits.maxSize) {
      this.#forgetOldest();
    }
  }

  get(sequence: number): Item | undefined {
    return this.#slots.get(sequence)?.item;
  }

  list(subject?: string): Item[] {
    if (subject === undefined) return Array.from(this.#slots.values(), (slot) => slot.item);
    return [...(this.#bySubject.get(subject) ?? [])];
  }

  #forgetOldest(): void {
    const { item, subject, size } = this.#slots.get(this.#oldest) as Slot<Item>;
    this.#slots.delete(this.#oldest++);
    this.#size -= size;
    if (subject === undefined) return;
    const related = this.#bySubject.get(subject);
    related?.delete(item);
    if (related?.size === 0) this.#bySubject.delete(subject);
  }
}
