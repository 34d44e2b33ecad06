/** Visits every combination of choices by running the same work again, like an odometer that grows as it is read. */
export class Choices {
  readonly #wheels: { position: number; size: number }[] = [];
  readonly #picked = new Map<readonly unknown[], number>();

  /** Within one run, the same list always gives the same item. */
  pick<Item>(alternatives: readonly Item[]): Item | undefined {
    if (alternatives.length < 2) return alternatives[0];
    let position = this.#picked.get(alternatives);
    if (position === undefined) {
      const wheel = this.#wheels[this.#picked.size] ?? { position: 0, size: alternatives.length };
      this.#wheels[this.#picked.size] = wheel;
      position = wheel.position % alternatives.length;
      this.#picked.set(alternatives, position);
    }
    return alternatives[position];
  }

  /** Moves to the next combination, if there is one. */
  advance(): boolean {
    this.#picked.clear();
    for (let wheel = this.#wheels.at(-1); wheel; wheel = this.#wheels.at(-1)) {
      if (++wheel.position < wheel.size) return true;
      this.#wheels.pop();
    }
    return false;
  }
}
