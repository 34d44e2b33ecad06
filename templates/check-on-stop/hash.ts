/**
 * A 64-bit hash of lines in any order: the sum of each line's own, so that nothing needs sorting. It guards against
 * chance, not against an attacker, and loading node:crypto would add several milliseconds to every prompt.
 * `start` is the hash of other lines that count as well.
 */
export function hashLines(lines: readonly string[], start = '0'.repeat(16)): string {
  let firstSum = Number.parseInt(start.slice(0, 8), 16);
  let secondSum = Number.parseInt(start.slice(8), 16);
  for (const line of lines) {
    let first = 0x811c9dc5;
    let second = 0x9e3779b9;
    for (let index = 0; index < line.length; index++) {
      const unit = line.charCodeAt(index);
      first = Math.imul(first ^ unit, 0x01000193) ^ (first >>> 13);
      second = Math.imul(second ^ unit, 0x5bd1e995) ^ (second >>> 15);
    }
    firstSum = (firstSum + first) >>> 0;
    secondSum = (secondSum + second) >>> 0;
  }
  return [firstSum, secondSum].map((sum) => sum.toString(16).padStart(8, '0')).join('');
}
