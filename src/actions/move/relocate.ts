import { personalPathInText, secretInText } from '../../audit/personal.ts';
import { oncePer, remembered } from '../../base/collections.ts';
import { attempt, decode, type FileState } from '../../base/files.ts';
import type { JsonObject } from '../../base/json.ts';
import { execFormOf, isShellScript, readHandler } from '../../claude/command.ts';
import { encodeLike } from '../../document/encoding.ts';
import { companionsOf, filesBelow } from '../../shell/companions.ts';
import { readShell } from '../../shell/reading.ts';
import { rewriteExecForm, rewriteShell } from '../../shell/rewrite.ts';
import { codeReferences } from './code-references.ts';
import { arrivalPath, departurePath, isProjectFile, nameOn, Obstacle, type Route } from './route.ts';
import { shellReferences } from './shell-references.ts';
import { needsProject } from './ties.ts';

export type Cargo = {
  readonly from: string;
  readonly to: string;
  readonly state: FileState;
  readonly needs: readonly string[];
};
export type Relocation = { readonly handler: JsonObject; readonly cargo: readonly Cargo[] };

const DATA_FILE = /\.(md|txt|json|jsonl|ya?ml|toml|csv|log|lock)$/;
const MAX_CARGO = 2_000;

/** The handler as it must read at the end of `route`, and the files that go with it. Throws an `Obstacle`. */
export function relocate(route: Route, fields: JsonObject): Relocation {
  if (fields.type !== 'command' || typeof fields.command !== 'string') return { handler: fields, cargo: [] };
  const { command, args, shell } = fields;
  const { changed, needed } = remembered(rewritten(route), JSON.stringify([command, args, shell]), () =>
    rewrite(route, fields, command),
  );
  const paths = new Set(needed);
  const cargo: Cargo[] = [];
  for (const path of paths) {
    const item = remembered(packed(route), path, () => pack(route, path));
    if (cargo.push(item) > MAX_CARGO) throw new Obstacle(`it uses more than ${MAX_CARGO} files`);
    for (const next of item.needs) paths.add(next);
  }
  return { handler: { ...fields, ...changed }, cargo };
}

/** The fields that change, and the files that the command itself names. */
type Rewrite = { readonly changed: JsonObject; readonly needed: readonly string[] };

const rewritten = oncePer((_: Route) => new Map<string, Rewrite>());

function rewrite(route: Route, fields: JsonObject, command: string): Rewrite {
  const reading = readHandler(fields, route.surroundings);
  const argv = execFormOf(fields);
  if (!reading || reading.errors.length > 0) {
    const { needed, text } = codeReferences(route, 'it', command);
    return { needed, changed: { command: text } };
  }
  const { needed, replacements } = shellReferences(route, reading, 'it', argv?.join(' ') ?? command);
  const [program, ...args] = argv ? rewriteExecForm(argv, replacements) : [rewriteShell(command, replacements)];
  return { needed, changed: argv ? { command: program, args } : { command: program } };
}

const packed = oncePer((_: Route) => new Map<string, Cargo>());

function pack(route: Route, from: string): Cargo {
  const { files, host } = route.inventory;
  const subject = `its script ${nameOn(route, from)}`;
  const state = attempt(() => files.read(from));
  if (!state) throw new Obstacle(`${subject} cannot be read`);
  const to = arrivalPath(route, from);
  const text = files.text(from);
  if (text === undefined) return { from, to, state, needs: [] };

  const isData = DATA_FILE.test(from);
  const references = isData ? { needed: [], text } : scriptReferences(route, from, subject, text);
  if (route.to === 'project') {
    const personal = secretInText(references.text) ?? personalPathInText(host, references.text);
    if (personal)
      throw new Obstacle(`${subject} holds a secret or personal path (${personal}), and would be committed`, false);
  }
  if (references.text !== text && !encodeLike(state.bytes, decode(state.bytes)).equals(state.bytes)) {
    throw new Obstacle(`${subject} is not valid UTF-8, so its paths cannot be rewritten`);
  }
  const bytes = references.text === text ? state.bytes : encodeLike(state.bytes, references.text);
  return {
    from,
    to,
    state: { ...state, bytes },
    needs: [...references.needed, ...(isData ? [] : companions(route, from, subject))],
  };
}

function scriptReferences(
  route: Route,
  script: string,
  subject: string,
  text: string,
): { needed: readonly string[]; text: string } {
  const reading = isShellScript(script, text)
    ? attempt(() => readShell(text, { ...route.surroundings, script }))
    : undefined;
  if (!reading || reading.errors.length > 0) return codeReferences(route, subject, text);
  const { needed, replacements } = shellReferences(route, reading, subject, text);
  return { needed, text: rewriteShell(text, replacements) };
}

function companions(route: Route, script: string, subject: string): string[] {
  const { files } = route.inventory;
  const { paths } = route.surroundings;
  return companionsOf(files, paths, script)
    .flatMap((path) => {
      if (departurePath(route, path)) return files.kind(path)?.isDirectory ? filesBelow(files, paths, path) : path;
      const isTie = route.leavesProject && isProjectFile(route, path) && !route.origins.includes(paths.dirname(path));
      if (isTie) throw needsProject(subject, `uses the project's own ${nameOn(route, path)}`);
      return [];
    })
    .filter((path) => !/\.(log|jsonl)$/.test(path));
}
