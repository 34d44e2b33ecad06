import type { PlatformPath } from 'node:path';
import { remembered, unique } from '../base/collections.ts';
import type { Files } from '../base/files.ts';

const NEVER_CARRIED = /^(__pycache__|node_modules|\.git|\.venv|\.DS_Store)$/;
const MODULE_SUFFIXES = ['', '.js', '.cjs', '.mjs', '.ts', '.json', '.rb', '.sh', '.php'];
/** Code that chooses a module beside it as it runs. */
const LOADS_BY_NAME = /(require|import)\(\s*(`\.\/\$|["']\.\/["']\s*\+)|import_module\(|__import__\(/;
const MAX_FOLDER_DEPTH = 6;

export const withoutCommentLines = (text: string): string => text.replace(/^[ \t]*(?:#(?!!)|\/\/).*/gm, '');

/** Every file below `folder`, caches aside. */
export function filesBelow(files: Files, paths: PlatformPath, folder: string, depth = 0): string[] {
  return files.list(folder).flatMap((name) => {
    const path = paths.join(folder, name);
    if (NEVER_CARRIED.test(name)) return [];
    if (files.kind(path)?.isFile) return [path];
    return depth < MAX_FOLDER_DEPTH ? filesBelow(files, paths, path, depth + 1) : [];
  });
}

/**
 * The files and folders near a script that it names or imports, in any language.
 * It goes by names, not by syntax, and so errs toward too many: a spare copy is harmless, a missing file is not.
 */
export function companionsOf(files: Files, paths: PlatformPath, script: string): string[] {
  const text = withoutCommentLines(files.text(script) ?? '');
  const folder = paths.dirname(script);
  const exists = (path: string) => path !== script && files.kind(path) !== undefined;
  const named = mentionedPaths(text).flatMap((mention) => {
    // A mention usually starts with a variable, so each tail of it is tried: "$DIR/lib/x.sh" is lib/x.sh.
    const steps = mention.split(/[\\/]+/).filter(Boolean);
    const tails = steps.map((_, index) => steps.slice(index)).filter((tail) => tail.some((step) => /[^.]/.test(step)));
    const isHere = ([first = '']: string[]) => first === '..' || first === '.' || namesIn(files, folder).has(first);
    return (
      tails
        .filter(isHere)
        .map((tail) => paths.join(folder, ...tail))
        .find(exists) ?? []
    );
  });
  const required = relativeModules(text).flatMap((module) =>
    MODULE_SUFFIXES.map((suffix) => paths.join(folder, module.replace(/\.js$/, '') + suffix)).filter(exists),
  );
  // Python looks beside the script that was started, which for a module in a package is further up.
  const roots = [folder, paths.dirname(folder), paths.resolve(folder, '../..')].filter(
    (root, level) => level === 0 || /[\\/]hooks([\\/]|$)/.test(root) || /sys\.path/.test(text),
  );
  const imported = pythonModules(script, text).flatMap(
    (module) =>
      roots.flatMap((root) => [paths.join(root, `${module}.py`), paths.join(root, module)]).find(exists) ?? [],
  );
  const manifest = /\.[cm]?[jt]s$/.test(script) ? [paths.join(folder, 'package.json')].filter(exists) : [];
  const chosen = LOADS_BY_NAME.test(text)
    ? files
        .list(folder)
        .flatMap((name) => (paths.extname(name) === paths.extname(script) ? paths.join(folder, name) : []))
    : [];
  return unique([...named, ...required, ...imported, ...manifest, ...chosen.filter(exists)]).filter(
    (path) => path !== folder && !folder.startsWith(path + paths.sep),
  );
}

const listings = new WeakMap<readonly string[], ReadonlySet<string>>();

function namesIn(files: Files, folder: string): ReadonlySet<string> {
  const names = files.list(folder);
  return remembered(listings, names, () => new Set(names));
}

/** Path-like runs of characters, and whole quoted strings, whose names may hold spaces. A bare word is no path. */
function mentionedPaths(text: string): string[] {
  const runs = text.match(/[\p{L}\p{N}_.@+/\\-]+/gu) ?? [];
  const quoted = Array.from(
    text.matchAll(/"([^"\n]{1,200})"|'([^'\n]{1,200})'/g),
    (match) => match[1] ?? match[2] ?? '',
  );
  return unique([...runs.filter((run) => run.length < 300 && /[./\\]/.test(run)), ...quoted]);
}

const relativeModules = (text: string): string[] =>
  Array.from(
    text.matchAll(/["'](\.\.?\/[^"'\n]+)["']|require_relative\W+([\w./-]+)/g),
    (match) => match[1] ?? match[2] ?? '',
  );

function pythonModules(script: string, text: string): string[] {
  if (!script.endsWith('.py') && !/^#!.*(python|uv)/.test(text)) return [];
  const statements = text.matchAll(/(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+\(?([\w., \t]+)/gm);
  const modules = Array.from(statements).flatMap(([, from = '', names = '']) => {
    const up = '../'.repeat(Math.max((/^\.*/.exec(from)?.[0].length ?? 0) - 1, 0));
    const dotted = /\w/.test(from) ? [from.replace(/^\.+/, '')] : names.split(',');
    return dotted.map((name) => up + name.trim().split(/[. ]/)[0]);
  });
  return modules.filter((module) => /\w$/.test(module));
}
