import { useFile } from '../analysis/file-uses.ts';
import { concat, mapText } from '../analysis/text.ts';
import { EMPTY_TEXT, onlyText, text, UNKNOWN, type Value } from '../analysis/values.ts';
import type { Flow } from '../facts.ts';
import { expandText, expandWord, substitute } from './expand.ts';
import type { Shell, Sink, Streams } from './shell.ts';
import type { Redirect, Redirection, Word } from './syntax.ts';

export type Redirected = {
  readonly streams: Streams;
  /** The words that name a file to write. */
  readonly outputs: readonly Word[];
};

const DEVICES: Readonly<Record<string, number>> = {
  '/dev/stdout': 1,
  '/dev/fd/1': 1,
  '/dev/stderr': 2,
  '/dev/fd/2': 2,
};

/** Records the files that redirections open, and gives the streams that the command then has. */
export function redirect(shell: Shell, redirections: readonly Redirection[]): Redirected {
  if (redirections.length === 0) return { streams: shell.streams, outputs: [] };
  let { input } = shell.streams;
  const sinks = { ...shell.streams.sinks };
  const outputs: Word[] = [];
  const isQuiet = redirections.some((each) => each.type === 'Redirect' && listDescriptors(each).includes(2));
  for (const redirection of redirections) {
    if (redirection.type === 'HereDoc') {
      const { body, delimiter, operator } = redirection;
      const content = body.parts && !delimiter?.quoted ? expandText(shell, body.parts) : text(body.text);
      input = operator === '<<-' ? mapText(content, (lines) => lines.replace(/^\t+/gm, '')) : content;
    } else if (!redirection.target) continue;
    else if (redirection.type === 'HereString') input = concat(expandWord(shell, redirection.target), text('\n'));
    else if (redirection.operator.startsWith('<') && redirection.operator !== '<>') {
      input = readFrom(shell, redirection.target, shell.flow.isTolerated || isQuiet) ?? input;
    } else {
      const sink = writeTo(shell, redirection, redirection.target, sinks, outputs);
      for (const descriptor of listDescriptors(redirection)) sinks[descriptor] = sink;
    }
  }
  return { streams: { input, sinks }, outputs };
}

function listDescriptors({ operator, descriptor }: Redirect): number[] {
  if (operator.startsWith('&')) return [1, 2];
  if (descriptor) return descriptor.type === 'FileDescriptor' ? [descriptor.value] : [];
  return operator.startsWith('>') ? [1] : [];
}

/** Undefined if it is stdin by another name. */
function readFrom(shell: Shell, target: Word, isOptional: boolean): Value | undefined {
  const [part] = target.parts ?? [];
  if (part?.type === 'ProcessSubstitution' && part.script) return substitute(shell, part.script);
  const file = expandWord(shell, target, false);
  if (/^(\/dev\/stdin|\d+|-)$/.test(onlyText(file) ?? '')) return undefined;
  useFile(shell.analysis, 'read', file, isOptional);
  return UNKNOWN;
}

function writeTo(shell: Shell, { operator }: Redirect, target: Word, sinks: Streams['sinks'], outputs: Word[]): Sink {
  const file = expandWord(shell, target, false);
  const name = onlyText(file) ?? '';
  if (operator === '>&' && /^(\d+|-)$/.test(name)) return sinks[Number(name)] ?? 'elsewhere';
  outputs.push(target);
  shell.outline?.write(target);
  useFile(shell.analysis, 'write', file, hasFallback(shell.flow));
  // As in a pipe, the reader may pass it on.
  if (target.parts?.[0]?.type === 'ProcessSubstitution') return { value: EMPTY_TEXT };
  return (Object.hasOwn(DEVICES, name) && sinks[DEVICES[name] as number]) || 'elsewhere';
}

const hasFallback = ({ isTolerated, isSilenced }: Flow): boolean => isTolerated && !isSilenced;
