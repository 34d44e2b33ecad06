// Which files are protected.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findRepositoryOnDisk, readIfPresent, realPath } from '../../src/system/direct-files.ts';
import { attempt } from '../../src/system/files.ts';
import { isWithin, pathWithin } from '../../src/system/paths.ts';
import {
  compilePattern,
  type GroupName,
  isGroupName,
  isInGroup,
  type PathMatcher,
  type PathNames,
  splitPaths,
} from '../../src/system/protected-paths.ts';

/** What protects a file: a group, or one of the person's own patterns. */
export type ProtectionRule = { readonly group: GroupName } | { readonly pattern: string };

/** Tools fill these with copies and with other people's files, which hold lock files, test keys and repositories. */
const GENERATED_FOLDERS = new Set(
  `node_modules bower_components vendor .venv venv site-packages .tox .nox __pycache__ Pods pods deps .bundle .terraform
dist build _build .build out target obj coverage .cache .next .nuxt .output .svelte-kit .turbo .vercel .gradle`.split(
    /\s/,
  ),
);

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';
/** On macOS, an accented letter is the same whether it is one character or two. */
const composeAccents = (text: string): string => (process.platform === 'darwin' ? text.normalize() : text);
const foldCase = (text: string): string => (IGNORES_CASE ? composeAccents(text).toLowerCase() : text);
/** The result is in lower case where case is ignored, as in `c:\code` for `C:\Code`. */
const findPathWithin = (folder: string, file: string) => pathWithin(foldCase(folder), foldCase(file));
const withForwardSlashes = (file: string): string => composeAccents(file).replaceAll(path.sep, '/');

export class Protection {
  readonly project: string;
  /** The project, and the worktree or added repository that Claude is in. */
  readonly #roots: readonly string[];
  readonly #home = realPath(os.homedir());
  readonly #scratchFolders = [os.tmpdir(), '/tmp', '/var/tmp', '/dev'].map(realPath);
  readonly #groups: readonly GroupName[];
  readonly #patterns: readonly (readonly [string, PathMatcher])[];
  readonly #exceptions: readonly PathMatcher[];

  constructor(paths: string, cwd: string) {
    this.project = realPath(process.env.CLAUDE_PROJECT_DIR || cwd);
    const here = realPath(cwd);
    const repository = findRepositoryOnDisk(here)?.root;
    const isElsewhere = !isWithin(this.project, here);
    this.#roots = [...new Set([this.project, repository ?? (isElsewhere ? here : this.project)])];

    const items = splitPaths(paths);
    const compile = (pattern: string) => compilePattern(composeAccents(pattern), IGNORES_CASE);
    this.#groups = items.filter(isGroupName);
    this.#patterns = items
      .filter((item) => !isGroupName(item) && !item.startsWith('!'))
      .map((item) => [item, compile(item)]);
    this.#exceptions = items.filter((item) => item.startsWith('!')).map((item) => compile(item.slice(1)));
  }

  /** `file` is absolute, and its folders are not links. `isInBulk` is set for a file that only goes with its folder. */
  findRule(file: string, { isInBulk = false, isDeleted = false } = {}): ProtectionRule | undefined {
    const names = this.#listNames(file);
    const rule = this.#findPattern(names, isInBulk) ?? this.#findGroup(file, names.nearby, isInBulk || isDeleted);
    return rule && !this.#exceptions.some((matches) => matches(names)) ? rule : undefined;
  }

  /** Whether this group is what protects the file, and no pattern of the person's own. */
  isInGroup(file: string, group: GroupName): boolean {
    const rule = this.findRule(file);
    return rule !== undefined && 'group' in rule && rule.group === group;
  }

  /** Whether a search for protected files can leave this folder out. */
  canSkip(folder: string): boolean {
    return this.#isUnnamedGenerated(path.basename(folder));
  }

  /** Whether some word of the text looks like a protected file. */
  isMentionedIn(text: string): boolean {
    const words = new Set(text.slice(0, 100_000).split(/[\s;&|<>(){}=,]+/));
    return [...words].some((word) => word && this.findRule(path.resolve(this.project, word.slice(0, 500))));
  }

  /** A path as Claude is shown it. */
  describe(file: string): string {
    const relative = findPathWithin(this.project, file);
    return relative ? withForwardSlashes(file).slice(-relative.length) : file;
  }

  /** A pattern that names such a folder, as `dist/keep.txt` does, is meant to apply inside it. */
  #isUnnamedGenerated(name: string): boolean {
    return GENERATED_FOLDERS.has(name) && !this.#patterns.some(([pattern]) => pattern.split(/[/{},]/).includes(name));
  }

  #findPattern(names: PathNames, isInBulk: boolean): ProtectionRule | undefined {
    if (this.#patterns.length === 0) return undefined;
    if (isInBulk && names.nearby.split('/').some((name) => this.#isUnnamedGenerated(name))) return undefined;
    const [pattern] = this.#patterns.find(([, matches]) => matches(names)) ?? [];
    return pattern === undefined ? undefined : { pattern };
  }

  #findGroup(file: string, nearby: string, isClearedAway: boolean): ProtectionRule | undefined {
    const group = this.#groups.find((each) => isInGroup(each, nearby, IGNORES_CASE));
    if (!group) return undefined;
    const folders = nearby.split('/').slice(0, -1);
    if ((isClearedAway || group === '@locks') && folders.some((folder) => GENERATED_FOLDERS.has(folder)))
      return undefined;
    if (group !== '@git' && attempt(() => fs.lstatSync(file).isDirectory())) return undefined;
    return group === '@keys' && isCertificate(file) ? undefined : { group };
  }

  #listNames(file: string): PathNames {
    const inProject = this.#roots.flatMap((root) => findPathWithin(root, file) ?? []);
    const inHome = findPathWithin(this.#home, file);
    const isScratch =
      inProject.length === 0 &&
      inHome === undefined &&
      this.#scratchFolders.some((each) => findPathWithin(each, file) !== undefined);
    const relative =
      inProject[0] ?? withForwardSlashes(path.relative(this.project, file)).replace(/^(\.\.(\/|$))+/, '');
    return {
      inProject,
      nearby: isScratch ? '' : relative,
      absolute: [withForwardSlashes(file), ...(inHome === undefined ? [] : [`~/${inHome}`])],
    };
  }
}

/** Certificates and public keys have the extensions of private keys. */
export function isCertificate(file: string): boolean {
  const text = attempt(() => readIfPresent(file)) ?? '';
  return /-----BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)/.test(text) && !text.includes('PRIVATE KEY');
}
