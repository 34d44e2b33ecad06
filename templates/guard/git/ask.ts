import fs from 'node:fs';
import path from 'node:path';
import { getOrCreate } from '../../../src/system/collections.ts';
import { hasFlag } from '../../runtime/invocation.ts';
import { type EnvLookup, isKnown, resolvePath } from '../process.ts';
import { query } from '../query.ts';

/** The variables that say where configuration is. No other comes from the command: GIT_TRACE would write a file. */
const CONFIG_VARIABLES =
  `HOME XDG_CONFIG_HOME GIT_DIR GIT_COMMON_DIR GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM
GIT_CONFIG_PARAMETERS GIT_CONFIG_COUNT`.split(/\s/);
const MAX_NUMBERED = 100;

/** Where the front script sends what git printed while Node was starting. */
const ANSWERS_DESCRIPTOR = 3;

const cachedOutputs = new Map<string, string>();
let earlyAnswers: string[] | undefined;

/** The front script asks in the hook's own folder and environment. Its `ask_ahead` gives the format. */
function findEarlyAnswer(args: readonly string[]): string | undefined {
  earlyAnswers ??= hasFlag('git-answers') ? fs.readFileSync(ANSWERS_DESCRIPTOR, 'utf8').split(/\0\0(?!\0)/) : [];
  const question = `${args.join(' ')}\n`;
  return earlyAnswers.find((answer) => answer.startsWith(question))?.slice(question.length);
}

/** What real git prints. Only for built-in commands that write nothing and run no program that a setting names. */
export function askGit(env: EnvLookup, args: readonly string[]): string {
  const count = Math.min(Number(env('GIT_CONFIG_COUNT')) || 0, MAX_NUMBERED);
  const numbered = Array.from({ length: count }, (_, index) => [
    `GIT_CONFIG_KEY_${index}`,
    `GIT_CONFIG_VALUE_${index}`,
  ]);
  const entries = [...CONFIG_VARIABLES, ...numbered.flat()].map((name): [string, string | undefined] => {
    const value = env(name);
    const isUnknownPlace = !isKnown(value ?? '') && !/VALUE|PARAMETERS/.test(name);
    return [name, isUnknownPlace ? process.env[name] : value];
  });
  // A folder that the command has yet to make has the configuration of the one it is made in.
  let folder = resolvePath(env, '');
  while (!fs.existsSync(folder) && path.dirname(folder) !== folder) folder = path.dirname(folder);

  return getOrCreate(cachedOutputs, JSON.stringify([folder, args, entries]), () => {
    const isOwnPlace = folder === process.cwd() && entries.every(([name, value]) => value === process.env[name]);
    const earlyAnswer = isOwnPlace ? findEarlyAnswer(args) : undefined;
    if (earlyAnswer !== undefined) return earlyAnswer;
    const variables = { ...Object.fromEntries(entries), LC_ALL: 'C' };
    const { stdout, error } = query('git', ['--no-pager', '-C', folder, ...args], { variables });
    if (error) throw new Error(`git's configuration could not be read (${error.message})`);
    return stdout;
  });
}
