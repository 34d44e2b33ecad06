// What a test runs: a hook as it is written, a template that need not be installed, or a script file.
import path from 'node:path';
import { startFields } from '../../catalogue/handlers.ts';
import { findTemplateUse, listTemplateInstalls, type TemplateUse } from '../../catalogue/installs.ts';
import { getShortName } from '../../catalogue/name.ts';
import { defaultOptions, parseAssignments, requireValidOptions, resolveOptions } from '../../catalogue/options.ts';
import { findSecretKey, revealSecretOptions } from '../../catalogue/secret-options.ts';
import { findTemplate, type Template, type TemplateOptions } from '../../catalogue/templates.ts';
import { type HookFilter, matchHooks, resolveEventName, selectHooks } from '../../changes/select.ts';
import { type Hook, type Inventory, isLive } from '../../claude/model.ts';
import { unique } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { joinWords } from '../../system/text.ts';
import { createScriptHandler, findScriptFile } from './script-file.ts';

/** One handler to run. */
export type TestSubject = Pick<Hook, 'event' | 'matcher' | 'fields'> & {
  readonly name: string;
  /** Undefined if it is in no settings. */
  readonly hook?: Hook;
  readonly use?: TemplateUse;
  /** Something to know about how it is run. */
  readonly note?: string;
};

/** A template has several, and the first is on its main event. */
export type TestSubjects = readonly [TestSubject, ...TestSubject[]];

export type SubjectFilter = Pick<HookFilter, 'scope' | 'event'> & {
  /** `KEY=VALUE` options with which to try a template. */
  readonly set?: readonly string[];
  /** The event of the input, which settles what the rest leaves open. */
  readonly payloadEvent?: string;
};

/** `text` is a hook's name or id, a template or a file, in that order of preference. */
export function findSubjects(inventory: Inventory, text: string, filter: SubjectFilter = {}): TestSubjects {
  const { scope, event, set, payloadEvent } = filter;
  const template = findTemplate(text);
  if (set && !template) throw new Failure('usage', '--set goes with the name of a template.');
  if (set && template) {
    const options = chooseOptions(inventory, template, set, scope);
    return keepEvent(listShippedSubjects(inventory, template, options), event);
  }

  const isHook = matchHooks(inventory, text, filter).length > 0;
  const isInstalled = matchHooks(inventory, text).length > 0;
  if (template && !isInstalled && !scope) return keepEvent(listShippedSubjects(inventory, template), event);
  const file = isHook || template ? undefined : findScriptFile(inventory, text);
  if (file) return [createFileSubject(inventory, file, event ?? payloadEvent)];
  const prefer = (hook: Hook) => hook.event === payloadEvent;
  return toSubjects(inventory, keepOneInstall(selectHooks(inventory, [text], { scope, event, prefer })));
}

export function createHookSubject(inventory: Inventory, hook: Hook): TestSubject {
  const { event, matcher, fields } = hook;
  return { event, matcher, fields, hook, name: getShortName(inventory, hook), use: findTemplateUse(inventory, hook) };
}

/** The template's hooks if it is installed, and otherwise what installing it would add. */
export function listTemplateSubjects(inventory: Inventory, template: Template): TestSubjects {
  const hooks = findInstalledHooks(inventory, template);
  return hooks.length > 0 ? toSubjects(inventory, hooks) : listShippedSubjects(inventory, template);
}

/** The handlers of a template, started from hookrack's own copy of its script. */
export function listShippedSubjects(
  { host }: Inventory,
  template: Template,
  options: TemplateOptions = defaultOptions(template),
): TestSubjects {
  const { name } = template;
  const use = { template, options, scripts: [path.join(host.templatesFolder, `${name}.cjs`)] };
  const note = `This is the ${name} script that hookrack ships, not an installed copy.`;
  const subjects = template.registrations(options).map(({ event, matcher, fields }): TestSubject => {
    const start = startFields(host, template, 'user', options, { matcher, folder: host.templatesFolder });
    return { event, matcher, fields: { ...start, ...fields }, name, use, note };
  });
  return requireSome(subjects, `With these options, ${name} has no hooks.`);
}

/** The installed options, or else the defaults, with `set` over them. */
export function chooseOptions(
  inventory: Inventory,
  template: Template,
  set: readonly string[],
  scope?: string,
): TemplateOptions {
  // A secret would end up among the script's arguments.
  const secret = set.find((assignment) => findSecretKey(assignment, [template]));
  if (secret) throw new Failure('bad-option', `To try a secret option, install ${template.name} with it first.`);
  const [installed] = findInstalledHooks(inventory, template, scope);
  const current = (installed && findTemplateUse(inventory, installed)?.options) ?? {};
  const options = resolveOptions(template, current, parseAssignments(set, [template]));
  requireValidOptions(template, revealSecretOptions(inventory, template, options));
  return options;
}

function findInstalledHooks(inventory: Inventory, template: Template, scope?: string): Hook[] {
  const installs = listTemplateInstalls(inventory).filter(
    ({ template: installed, source }) =>
      installed === template && source.role === 'read' && (scope ?? source.scope) === source.scope,
  );
  return keepOneInstall(installs.flatMap(({ hooks }) => hooks));
}

/** Of a template's hooks in several scopes, those of one file, and one where they run if there is one. */
function keepOneInstall(hooks: readonly Hook[]): Hook[] {
  const chosen = hooks.find(({ status }) => status === 'active') ?? hooks[0];
  const own = hooks.filter(({ source }) => source === chosen?.source);
  return own.some(isLive) ? own.filter(isLive) : own;
}

function createFileSubject(inventory: Inventory, file: string, event: string | undefined): TestSubject {
  const name = path.basename(file);
  if (event === undefined) throw new Failure('usage', `Say which event to try ${name} on, as in --event PreToolUse.`);
  return { event: resolveEventName(event), matcher: undefined, name, ...createScriptHandler(inventory, file) };
}

function keepEvent(subjects: TestSubjects, event: string | undefined): TestSubjects {
  if (event === undefined) return subjects;
  const wanted = resolveEventName(event);
  const events = joinWords(unique(subjects.map((subject) => subject.event)));
  const onEvent = subjects.filter((subject) => subject.event === wanted);
  return requireSome(onEvent, `${subjects[0].name} runs on ${events}, not on ${event}.`);
}

function toSubjects(inventory: Inventory, hooks: readonly Hook[]): TestSubjects {
  const subjects = hooks.map((hook) => createHookSubject(inventory, hook));
  const isMain = ({ use, event }: TestSubject) => use?.template.registrations(use.options)[0]?.event === event;
  return requireSome(
    subjects.toSorted((a, b) => Number(isMain(b)) - Number(isMain(a))),
    'There is no hook to test.',
  );
}

function requireSome([first, ...rest]: readonly TestSubject[], message: string): TestSubjects {
  if (!first) throw new Failure('wrong-event', message);
  return [first, ...rest];
}
