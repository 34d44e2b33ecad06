// `npm run bench -- [--only REGEX] [--seed N]` prints the table of docs/benchmarks.md.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { commandCases } from './commands.mjs';
import { hookCases } from './hooks.mjs';
import { generator } from './inputs.mjs';
import { measure, peakMemory } from './measure.mjs';
import { installPeers } from './peers.mjs';
import { uiCases } from './ui.mjs';

const { values } = parseArgs({ options: { only: { type: 'string', default: '' }, seed: { type: 'string' } } });
const seed = Number(values.seed ?? Math.floor(Math.random() * 2 ** 31));
const inputs = generator(seed);
const peers = installPeers();
const cases = [...commandCases(inputs, peers), ...uiCases(inputs), ...hookCases(peers)];
const row = (cells) => console.log(`| ${cells.join(' | ')} |`);

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, seed ${seed}\n`);
row(['Work', 'ms', '× `node -e 0`', 'Target', 'Peak MB', 'Peers, × `node -e 0`']);
row(['---', '---:', '---:', '---:', '---:', '---']);
for (const [name, target, make] of cases.filter(([title]) => new RegExp(values.only).test(title))) {
  const work = await make();
  const { milliseconds, ratio, peers: others } = await measure(work);
  await work.end?.();
  const isMissed = target?.milliseconds ? milliseconds > target.milliseconds : ratio > target;
  row([
    name,
    milliseconds.toFixed(0),
    ratio.toFixed(ratio < 10 ? 2 : 1),
    `${target?.milliseconds ? `${target.milliseconds} ms` : (target ?? '')}${isMissed ? ', **missed**' : ''}`,
    work.hasMemory ? peakMemory(work).toFixed(0) : '',
    others.map(([peer, times]) => `${peer} ${times.toFixed(1)}`).join(', '),
  ]);
}
