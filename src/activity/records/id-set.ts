/** A set of whole numbers up to 2^53, of a known size. A `Set` takes five times the memory, and is slower. */
export class IdSet {
  readonly #slots: Float64Array;

  constructor(capacity: number) {
    this.#slots = new Float64Array(Math.ceil(capacity * 1.4) + 1);
  }

  /** False if it was there already. */
  add(id: number): boolean {
    const slots = this.#slots;
    // Zero marks an empty slot.
    const value = id + 1;
    let index = ((Math.imul(value, 0x9e3779b1) >>> 1) * slots.length * 2 ** -31) | 0;
    while (slots[index] !== 0) {
      if (slots[index] === value) return false;
      if (++index === slots.length) index = 0;
    }
    slots[index] = value;
    return true;
  }
}
