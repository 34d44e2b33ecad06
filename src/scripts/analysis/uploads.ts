// Records the hosts that data is sent to.
import { hasHole } from '../symbolic.ts';
import type { Analysis } from './analysis.ts';

const URL_HOST = /^https?:\/\/(?:[^/@\s]*@)?([a-z\d][\w.-]*)(?=[:/?]|$)/i;

/** Only the host is kept, since the rest of a URL may be a secret. */
export const findHost = (url: string): string | undefined => URL_HOST.exec(url)?.[1];

/** A request sends data if it has a body, or a query that is worked out at run time. */
export function recordRequest(analysis: Analysis, url: string, hasBody: boolean): void {
  const host = findHost(url);
  const query = url.includes('?') ? url.slice(url.indexOf('?')) : '';
  if (host && (hasBody || hasHole(query))) analysis.record(analysis.facts.uploads, `upload ${host}`, () => ({ host }));
}

export const isThisMachine = (host: string): boolean =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|host\.docker\.internal)$/i.test(host);
