// Follows the paths that a script in any language builds from its own place, line by line and through variables.
import type { PlatformPath } from 'node:path';

const OWN_FILE = /__file__|__filename|import\.meta\.(?:url|filename)|\$PSCommandPath/;
const OWN_FOLDER = /__dirname|__dir__|import\.meta\.dirname|\$PSScriptRoot/i;
const OWN_PLACE = new RegExp(`${OWN_FILE.source}|${OWN_FOLDER.source}`, 'i');
const ASSIGNMENT = /^\s*(?:(?:const|let|var)\s+)?(\$?\w+)\s*(?::[^=]+)?=(?!=)/;
const NAME = /\$?\b[A-Za-z_]\w*/g;
const RELATIVE_URL = /URL\(\s*["']([^"']*)["'],\s*$/;
const UPWARD = /\bdirname\s*\(|Split-Path/g;
/** One piece of what follows the start of a path: a step up, a literal, or something that changes nothing. */
const STEP =
  /\.parents\[(\d)\]|(\.parent\b)|\s*(?:[,/+.]|\.joinpath\(|\s)\s*["']([^"'\n{}$]+)["']|\}?([\\/][\w./\\-]+)|\s*\)|\.(?:resolve|absolute)\(/y;

export function pathsFromOwnPlace(paths: PlatformPath, script: string, text: string): string[] {
  if (!OWN_PLACE.test(text)) return [];
  const variables = new Map<string, string>();
  const found: string[] = [];
  const startOf = (name: string) =>
    OWN_FOLDER.test(name) ? paths.dirname(script) : OWN_PLACE.test(name) ? script : variables.get(name);
  for (const line of text.split('\n')) {
    const [assignment = '', variable] = ASSIGNMENT.exec(line) ?? [];
    const code = line.slice(assignment.length, 1000);
    const own = OWN_PLACE.exec(code);
    const start = own && !variables.has(own[0]) ? own : [...code.matchAll(NAME)].find(([name]) => variables.has(name));
    const base = start && startOf(start[0]);
    if (!start || base === undefined) continue;
    const before = code.slice(0, start.index);
    const relative = RELATIVE_URL.exec(before)?.[1];
    const levels = (before.match(UPWARD)?.length ?? 0) + Number(relative !== undefined);
    const head = paths.join(base, '../'.repeat(levels), relative ?? '');
    const path = followed(paths, head, code.slice(start.index + start[0].length));
    if (variable) variables.set(variable, path);
    found.push(path);
  }
  return found;
}

function followed(paths: PlatformPath, start: string, rest: string): string {
  let path = start;
  STEP.lastIndex = 0;
  for (let step = STEP.exec(rest); step; step = STEP.exec(rest)) {
    const [, ancestor, parent, quoted, bare] = step;
    const levels = ancestor ? Number(ancestor) + 1 : parent ? 1 : 0;
    path = paths.join(path, '../'.repeat(levels), (quoted ?? bare ?? '').replaceAll('\\', '/'));
  }
  return paths.resolve(path);
}
