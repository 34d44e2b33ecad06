import { asText, type Json } from '../base/json.ts';
import type { Source } from './model.ts';

const PARTS = /^([^:/]+):\/\/([^/:]*)(?::(\d+|\*))?(\/.*)?$/s;

/** The patterns of `allowedHttpHookUrls`, and whether they bind managed hooks too. Undefined if no file sets it. */
export type AllowedUrls = { readonly patterns: readonly string[]; readonly bindsManaged: boolean };

export function allowedUrlsOf(loaded: readonly Source[]): AllowedUrls | undefined {
  const setters = loaded.filter(({ settings }) => settings.allowedHttpHookUrls !== undefined);
  // Only a managed file loads with a value that is no list, and that allows nothing.
  const listOf = (value: Json | undefined) => (Array.isArray(value) ? value.map(asText) : []);
  const patterns = setters.flatMap(({ settings }) => listOf(settings.allowedHttpHookUrls));
  return setters.length > 0 ? { patterns, bindsManaged: setters.some(({ scope }) => scope === 'managed') } : undefined;
}

/** A pattern is compared part by part. Without a path it allows any, and with a wildcard host any port. */
export function fitsUrlPattern(pattern: string, address: string): boolean {
  if (pattern === '*') return true;
  const url = new URL(address.trim());
  const [, scheme, host = '', port, path] = PARTS.exec(pattern) ?? [];
  const model = `${scheme === '*' ? url.protocol : `${scheme}:`}//${host.replaceAll('*', 'x')}:${port === '*' ? '' : (port ?? '')}`;
  if (!scheme || !URL.canParse(model)) return fitsSegments(pattern, url.href);
  const wanted = new URL(model);
  const isAnyPort = port === '*' || (port === undefined && host.includes('*'));
  return (
    wanted.protocol === url.protocol &&
    fitsWildcards(host.toLowerCase(), url.hostname) &&
    (isAnyPort || wanted.port === url.port) &&
    (path === undefined || fitsWildcards(path, url.pathname + url.search))
  );
}

/** In a pattern that is no URL, a star does not reach across a slash. */
function fitsSegments(pattern: string, text: string): boolean {
  const [patterns, segments] = [pattern.split('/'), text.split('/')];
  return (
    patterns.length === segments.length && patterns.every((part, index) => fitsWildcards(part, segments[index] ?? ''))
  );
}

function fitsWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of rest)
    position = position >= 0 && text.includes(part, position) ? text.indexOf(part, position) + part.length : -1;
  return position >= 0 && text.slice(position).endsWith(last);
}
