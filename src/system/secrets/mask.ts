import { memoizeBounded } from '../collections.ts';
import { findSecrets } from './find.ts';
import type { Secret } from './secret.ts';

export const MASK = '********';

let isMaskingOn = true;

/** For `--show-secrets`: from now on, this process shows secrets as they are. */
export function showSecrets(): void {
  isMaskingOn = false;
}

export const isMasking = (): boolean => isMaskingOn;

/** Text with a mask in place of each secret, for storing. It has the same lines. */
export function redactSecrets(text: string, secrets: readonly Secret[] = findSecrets(text)): string {
  let redacted = '';
  let done = 0;
  for (const { start, end } of secrets) {
    redacted += text.slice(done, start) + MASK;
    done = end;
  }
  return redacted + text.slice(done);
}

/** A list shows the same paths, events and reasons again and again. */
const redactOnce = /* @__PURE__ */ memoizeBounded(redactSecrets);

/** The same for showing, so it heeds `--show-secrets`. Call it before cutting or wrapping: half a secret is not found. */
export const maskSecrets = (text: string): string => (isMaskingOn ? redactOnce(text) : text);

/** Some services put a secret in the host's name. */
export const maskHost = (host: string): string => maskSecrets(`://${host}`).slice('://'.length);
