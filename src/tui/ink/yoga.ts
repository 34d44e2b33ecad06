// Stands in for `yoga-layout` in the bundle: the package awaits its WebAssembly at the top level, which a script cannot.
import { loadYoga, type Yoga } from 'yoga-layout/load';

let yoga: Yoga;

export { yoga as default };

/** Must finish before Ink renders. */
export async function startYoga(): Promise<void> {
  yoga = await loadYoga();
}
