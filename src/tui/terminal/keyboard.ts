import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';

/** `name` is as in the key table. `text` is what the key, or a paste, would put into a field. */
export type Key = { readonly name: string; readonly text?: string };

/** How long a lone Esc waits to become the start of a sequence. */
const ESCAPE_MS = 25;
const ESCAPE = '\x1b';
const RENAMED: Readonly<Record<string, string>> = { return: 'enter' };

/** Reports keys one by one, however they arrive, and a paste as one piece of text. Ink's `useInput` does neither. */
export function listenToKeys(onKey: (key: Key) => void): void {
  let pasted: string | undefined;
  emitKeypressEvents(process.stdin, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  process.stdin.on('keypress', (_, press: Keypress) => {
    if (press.name === 'paste-start') pasted = '';
    else if (pasted === undefined) for (const key of keysOf(press)) onKey(key);
    else if (press.name !== 'paste-end') pasted += press.sequence;
    else {
      onKey({ name: 'paste', text: pasted.replace(/\r\n?/g, '\n').replace(/\n+$/, '') });
      pasted = undefined;
    }
  });
}

function keysOf({ sequence = '', name = '', ctrl, shift, code }: Keypress & { code?: string }): Key[] {
  // Esc and a quick next key look like that key with Alt, which the UI has no use for.
  const rest = sequence.slice(sequence.lastIndexOf(ESCAPE) + 1);
  const count = sequence.split(ESCAPE).length - (code ? 2 : 1);
  const escapes = Array.from({ length: count }, () => ({ name: 'escape' }));
  if (rest === '') return escapes;
  if (!code && /^\P{Cc}+$/u.test(rest)) return [...escapes, { name: rest === ' ' ? 'space' : rest, text: rest }];
  const modifier = ctrl ? 'ctrl-' : shift ? 'shift-' : '';
  return [...escapes, { name: modifier + (RENAMED[name] ?? name) }];
}
