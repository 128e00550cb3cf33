/** A priority queue, so that a timer costs the same among ten others as among a hundred thousand. */
export class MinHeap<Item> {
  readonly #items: Item[] = [];
  readonly #compare: (left: Item, right: Item) => number;

  constructor(compare: (left: Item, right: Item) => number) {
    this.#compare = compare;
  }

  peek(): Item | undefined {
    return this.#items[0];
  }

  push(item: Item): void {
    let index = this.#items.push(item) - 1;
    while (index > 0) {
      const parent = Math.floor((index - 1) / 2);
      if (!this.#precedes(index, parent)) return;
      this.#swap(index, parent);
      index = parent;
    }
  }

  pop(): Item | undefined {
    if (this.#items.length === 0) return undefined;
    this.#swap(0, this.#items.length - 1);
    const smallest = this.#items.pop();
    let index = 0;
    while (index < this.#items.length) {
      const left = 2 * index + 1;
      const child = this.#precedes(left + 1, left) ? left + 1 : left;
      if (!this.#precedes(child, index)) break;
      this.#swap(child, index);
      index = child;
    }
    return smallest;
  }

  #precedes(first: number, second: number): boolean {
    if (first >= this.#items.length) return false;
    return this.#compare(this.#items[first] as Item, this.#items[second] as Item) < 0;
  }

  #swap(first: number, second: number): void {
    const moved = this.#items[first] as Item;
    this.#items[first] = this.#items[second] as Item;
    this.#items[second] = moved;
  }
}
