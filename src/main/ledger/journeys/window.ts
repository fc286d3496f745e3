/** The latest items, in two halves: when the newer is full, the older is dropped. */
export class Window<Item> {
  #older: Item[] = [];
  #newer: Item[] = [];

  /** Oldest first. */
  get items(): Item[] {
    return this.#older.concat(this.#newer);
  }

  get last(): Item | undefined {
    return this.#newer.at(-1);
  }

  isFull(halfSize: number): boolean {
    return this.#newer.length >= halfSize;
  }

  add(item: Item, halfSize: number): void {
    if (this.isFull(halfSize)) [this.#older, this.#newer] = [this.#newer, []];
    this.#newer.push(item);
  }
}
