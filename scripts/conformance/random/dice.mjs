/** Seeded choices (mulberry32), so that a seed and an index always give the same case. */
export function dice(seed, index) {
  let state = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  function next() {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    chance: (share) => next() < share,
    pick: (choices) => choices[between(0, choices.length - 1)],
    several: (least, most, make) => Array.from({ length: between(least, most) }, make),
  };
}
