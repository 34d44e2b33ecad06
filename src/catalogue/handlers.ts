// The handlers that start a template's scripts. One command has to work under sh, Git Bash and PowerShell.
import { userFolder } from '../claude/locations.ts';
import type { WritableScope } from '../claude/model.ts';
import { spellForExec, spellForShell } from '../claude/path-spelling.ts';
import { FILE_TOOLS } from '../claude/tools.ts';
import { quoteForShell } from '../scripts/shell/quote.ts';
import { type Host, platformPath } from '../system/host.ts';
import type { JsonObject } from '../system/json.ts';
import { listChangedOptions } from './options.ts';
import type { Registration, Template, TemplateOptions } from './template.ts';

export type TemplateHook = Pick<Registration, 'event' | 'matcher' | 'accompanies'> & { readonly handler: JsonObject };

type StartContext = {
  /** The matcher of the handler. */
  readonly matcher?: string;
  /** Where the scripts are, if not in the scope's folder. */
  readonly folder?: string;
};

/** With this, a hook that finds no Node fails. In a session it says so once and then keeps quiet. */
export const TEST_ENVIRONMENT = { HOOKRACK_TEST: '1' };

/**
 * Code between two of these runs only under sh. There `\'` is a plain character and `set` does no harm.
 * PowerShell reads from one quote to the other as a string, which its own `set` puts in a variable.
 */
const SH_ONLY = String.raw`set sh \';`;

/** Characters that sh and PowerShell do not quote alike. An apostrophe needs double quotes, in which `$` is special. */
const NEEDS_ESCAPING = /["\\\n\r\u2018-\u201e]|'.*[$`]|[$`].*'/;
const PLAIN_VALUE = /^[\w.-]+$/;

/** A local hook also loads from subdirectories, where $CLAUDE_PROJECT_DIR points elsewhere, so it uses the user's folder. */
export function scriptFolder(host: Host, scope: WritableScope): string {
  const { join } = platformPath(host);
  return join(scope === 'project' ? join(host.directory, '.claude') : userFolder(host), 'hooks', 'hookrack');
}

/** The hook itself, and the shell script that finds Node for it. */
export const scriptNames = ({ name }: Template): string[] => [`${name}.cjs`, `${name}.sh`];

/** The shell tool that this machine is sure to have. Windows has the Bash tool only with Git Bash. */
export const nativeShellTool = ({ platform }: Host): string => (platform === 'win32' ? 'PowerShell' : 'Bash');

/** The handler fields that start a template's script. */
export function startFields(
  host: Host,
  template: Template,
  scope: WritableScope,
  options: TemplateOptions,
  { matcher, folder = scriptFolder(host, scope) }: StartContext = {},
): JsonObject {
  const base = scope === 'project' ? 'project' : 'personal';
  const stem = platformPath(host).join(folder, template.name);
  const nodeScript = spellForShell(host, base, `${stem}.cjs`);
  const shellScript = spellForShell(host, base, `${stem}.sh`);
  const chosen = listChangedOptions(template, options);
  const scopeArguments = template.scopeArguments?.(scope) ?? [];

  // A committed hook runs on every teammate's system, whichever one wrote it.
  const mayRunOnWindows = scope === 'project' || host.platform === 'win32';
  // An edit needs no bash, and can happen where there is none.
  const usesFront = template.hasFrontScript && !matcher?.split('|').some((tool) => FILE_TOOLS.includes(tool));
  const needsNoShell = usesFront
    ? matcher === 'PowerShell'
    : shellScript.includes("'") || chosen.some(([, value]) => NEEDS_ESCAPING.test(value));
  if (mayRunOnWindows && needsNoShell) {
    const args = [spellForExec(host, base, `${stem}.cjs`), ...chosen.map(([key, value]) => `--${key}=${value}`)];
    return { type: 'command', command: 'node', args: [...args, ...scopeArguments] };
  }

  const args = [...chosen.map(([key, value]) => `--${key}=${quoteOption(value)}`), ...scopeArguments];
  // Given a deleted script, bash exits 127. Dash would exit 2, and block every command.
  if (usesFront) return { type: 'command', command: ['bash', shellScript, ...args].join(' ') };
  const findNode = `command -v node >/dev/null || . ${shellScript};`;
  const preamble = mayRunOnWindows ? [SH_ONLY, findNode, SH_ONLY] : [findNode];
  return { type: 'command', command: [...preamble, 'node', nodeScript, ...args].join(' ') };
}

/** PowerShell gives a meaning to commas and other characters that sh leaves alone. */
function quoteOption(value: string): string {
  if (PLAIN_VALUE.test(value)) return value;
  if (!value.includes("'")) return `'${value}'`;
  return NEEDS_ESCAPING.test(value) ? quoteForShell(value) : `"${value}"`;
}

/** What installing a template adds to the settings. */
export function buildTemplateHooks(
  host: Host,
  template: Template,
  scope: WritableScope,
  options: TemplateOptions,
): TemplateHook[] {
  return template.registrations(options).map(({ fields, ...registration }) => ({
    ...registration,
    handler: { ...startFields(host, template, scope, options, { matcher: registration.matcher }), ...fields },
  }));
}

/** A template's handler with one more flag for its script. */
export const appendArgument = (handler: JsonObject, flag: string): JsonObject =>
  Array.isArray(handler.args)
    ? { ...handler, args: [...handler.args, flag] }
    : { ...handler, command: `${handler.command} ${flag}` };
