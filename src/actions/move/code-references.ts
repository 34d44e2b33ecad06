// Scripts in languages other than shell are searched for the ways in which hooks usually name files.
import { type Splice, spliced } from '../../base/text.ts';
import { withoutCommentLines } from '../../shell/companions.ts';
import { arrivalPath, departurePath, isProjectFile, nameOn, Obstacle, type Route } from './route.ts';
import { needsProject, writesInto } from './ties.ts';

export type CodeReferences = { readonly needed: readonly string[]; readonly text: string };

const STEP = String.raw`(?:[\\/]{1,2}|["']\s*[,/]\s*["'])`;
const CLAUDE_PATH = new RegExp(String.raw`\.claude((?:${STEP}[\w.@-]+)+)`, 'g');
const HOME_BEFORE = /(~|HOME|USERPROFILE|homedir|home\(\)|expanduser)[^\n]{0,24}$/;
const WRITES =
  /appendFile|writeFile|createWriteStream|mkdir|makedirs|write_text|open\([^)\n]*["'][aw]b?\+?["']|(Add|Set)-Content|Out-File|file_put_contents|FileHandler/;
const PROJECT_ROOT = String.raw`(?:CLAUDE_PROJECT_DIR|getcwd\(\)|\bcwd\(\)|\bproject_?(?:dir|root)\b)`;
const BELOW_PROJECT = new RegExp(
  String.raw`${PROJECT_ROOT}(?:["'],\s*["']\.?["'])?["'\])}]*\s*(?:[\\/]|[,/+]\s*f?["'][\\/]?)([\w.-]{2,}(?:${STEP}[\w.-]+)*)`,
  'gi',
);
const RELATIVE_WRITE =
  /(?:(?:appendFile|writeFile|mkdir|makedirs|file_put_contents)\w*\(\s*["']([\w.][^"'\n]*)["']|open\(\s*["']([\w.][^"'\n]*)["'],\s*["'][aw])/;
const RELATIVE_PATH = /(?<![/+] ?)\b(?:Path|path\.(?:join|resolve))\(\s*["'](\.?\w[^"'\n]*)["']/;
const RUNS_TASK = /(?:exec|spawn|system|run|call|output|Popen)\w*\(\s*\[?\s*["'`]((?:npm|pnpm|yarn|make)\b[\w ]*)/;

const stepsOf = (text: string): string[] => text.split(new RegExp(STEP)).filter(Boolean);

/** The files that a script names below `.claude`, and its text with those names rewritten. */
export function codeReferences(route: Route, subject: string, text: string): CodeReferences {
  const { paths, projectDirectory, home } = route.surroundings;
  const needed: string[] = [];
  const splices: Splice[] = [];
  for (const match of text.matchAll(CLAUDE_PATH)) {
    const before = text.slice(Math.max(text.lastIndexOf('\n', match.index) + 1, match.index - 300), match.index);
    if (/^\s*(#|\/\/|\*)/.test(before)) continue;
    const root =
      [projectDirectory, home].find((folder) => before.endsWith(`${folder}/`)) ??
      (HOME_BEFORE.test(before) ? home : projectDirectory);
    const path = paths.join(root, '.claude', ...stepsOf(match[1] ?? ''));
    if (!departurePath(route, path)?.startsWith('hooks') || !route.inventory.files.kind(path)?.isFile) continue;
    const splice = respelled(route, root, before, match.index, match[0], arrivalPath(route, path));
    if (!splice)
      throw new Obstacle(
        `${subject} names ${nameOn(route, path)} in a way that cannot be rewritten. Have it find that file from its own folder`,
      );
    needed.push(path);
    splices.push(splice);
  }
  const rewritten = spliced(text, splices);
  if (route.leavesProject) requireNoTies(route, subject, withoutCommentLines(rewritten), needed);
  return { needed, text: rewritten };
}

function respelled(
  route: Route,
  root: string,
  before: string,
  offset: number,
  written: string,
  arrival: string,
): Splice | undefined {
  const { paths, home } = route.surroundings;
  const [variable, next] = route.to === 'project' ? ['HOME', 'CLAUDE_PROJECT_DIR'] : ['CLAUDE_PROJECT_DIR', 'HOME'];
  const distance = before.length - before.lastIndexOf(variable);
  const isSameShape = route.to === 'project' || route.destination === paths.join(home, '.claude');
  if (before.includes(variable) && distance < variable.length + 24 && isSameShape) {
    return { pos: offset - distance, end: offset - distance + variable.length, text: next };
  }
  // An absolute path is fine in one's own script, if it needs no escaping in any language.
  if (route.to === 'project' || /["'`$\\]/.test(arrival) || /["']/.test(written)) return undefined;
  const prefix = before.endsWith(`${root}/`) ? `${root}/` : /(?<![+/,]\s*)["'](\.\/)?$/.exec(before)?.[0].slice(1);
  return prefix === undefined
    ? undefined
    : { pos: offset - prefix.length, end: offset + written.length, text: arrival };
}

function requireNoTies(route: Route, subject: string, text: string, moving: readonly string[]): void {
  const { paths, projectDirectory } = route.surroundings;
  const inProject = (relative: string) => paths.join(projectDirectory, ...stepsOf(relative));
  const exists = (path: string) =>
    !moving.includes(path) && isProjectFile(route, path) && route.inventory.files.kind(path) !== undefined;
  const below = Array.from(text.matchAll(BELOW_PROJECT), (match) => inProject(match[1] ?? '')).filter(
    (path) => !path.endsWith('.git'),
  );
  const [, created, opened] = RELATIVE_WRITE.exec(text) ?? [];
  const writes = WRITES.test(text);
  const relative = created ?? opened ?? (writes && below.length === 0 ? RELATIVE_PATH.exec(text)?.[1] : undefined);
  const written = relative ? inProject(relative) : writes ? below[0] : undefined;
  if (written) throw writesInto(route, subject, written, text);

  const scripts = Array.from(
    text.matchAll(/["'`](?:\w+ )?((?:\.\/)?[\w.-]+\/[\w./-]+\.(?:sh|py|[cm]?[jt]s|rb|php))\b/g),
    (match) => inProject(match[1] ?? ''),
  );
  const packages = Array.from(
    text.matchAll(/(?:require\(|from |import )\s*["']((?:@[\w.-]+\/)?\w[\w.-]*)[/"']/g),
    (match) => match[1] ?? '',
  );
  const modules = packages.flatMap((name) =>
    ['', '.claude', '.claude/hooks'].map((folder) => inProject(`${folder}/node_modules/${name}`)),
  );
  const used = [...below, ...scripts, ...modules].find(exists);
  if (used) throw needsProject(subject, `uses the project's own ${nameOn(route, used)}`);
  const task = RUNS_TASK.exec(text)?.[1];
  if (task) throw needsProject(subject, `runs the project's own \`${task.trim()}\``);
}
