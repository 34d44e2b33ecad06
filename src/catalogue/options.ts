import deepmerge from 'deepmerge';
import { Failure } from '../system/failure.ts';
import { formatSuggestion } from '../system/suggestions.ts';
import { joinWords } from '../system/text.ts';
import type { Template, TemplateOption, TemplateOptions } from './templates.ts';

const OPTION_NAME = /^[\w .-]{1,30}$/;

export const defaultOptions = (template: Template): TemplateOptions =>
  Object.fromEntries(Object.entries(template.options).map(([key, option]) => [key, option.default]));

/** Refuses options that cannot work together. Secret ones must have their real values. */
export function requireValidOptions(template: Template, options: TemplateOptions): void {
  const error = template.validateOptions?.(options);
  if (error) throw new Failure('bad-option', error, 'Give an option with --set KEY=VALUE.');
}

/** Reads `KEY=VALUE` pairs. Each key must belong to at least one of the templates. */
export function parseAssignments(assignments: readonly string[], templates: readonly Template[]): TemplateOptions {
  const keys = templates.flatMap((template) => Object.keys(template.options));
  const pairs = assignments.map((assignment) => {
    const [, key = '', value = ''] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (!OPTION_NAME.test(key)) {
      // Anything but a name may be a secret that lost its key.
      const given = OPTION_NAME.test(assignment) ? `, not "${assignment}"` : '';
      throw new Failure('bad-option', `--set takes KEY=VALUE${given}.`);
    }
    requireOneMeaning(key, templates);
    if (keys.includes(key)) return [key, value];
    const names = joinWords(
      templates.map((template) => template.name),
      'or',
    );
    throw new Failure('unknown-option', `There is no option "${key}" for ${names}.${formatSuggestion(key, keys)}`);
  });
  return Object.fromEntries(pairs);
}

/** A linter's command is not a test suite's, although both options have the same name. */
function requireOneMeaning(key: string, templates: readonly Template[]): void {
  const names = templates.filter(({ options }) => options[key]?.kind === 'text').map(({ name }) => name);
  if (names.length < 2) return;
  throw new Failure('bad-option', `${joinWords(names)} each have an option "${key}". Install them one at a time.`);
}

/** The defaults with each layer over them, each checked for its kind. Keys that the template lacks are left out. */
export function resolveOptions(template: Template, ...layers: readonly TemplateOptions[]): TemplateOptions {
  const merged = deepmerge.all<TemplateOptions>([defaultOptions(template), ...layers]);
  const checked = Object.entries(template.options).map(([key, option]) => [
    key,
    checkValue(key, option, merged[key] ?? ''),
  ]);
  return Object.fromEntries(checked);
}

function checkValue(key: string, { kind, values = ['true', 'false'] }: TemplateOption, value: string): string {
  if (kind === 'text') return value;
  if (kind === 'secret') return value.trim();
  if (kind === 'number') {
    if (/^\d+(\.\d+)?$/.test(value)) return value;
    throw new Failure('bad-option', `${key} must be a number, not "${value}".`);
  }
  const chosen = kind === 'list' ? value.split(',').flatMap((item) => item.trim() || []) : [value];
  const invalid = chosen.find((item) => !values.includes(item));
  if (invalid !== undefined) {
    throw new Failure('bad-option', `${key} cannot be "${invalid}".${formatSuggestion(invalid, values)}`);
  }
  // One order for a list, so that equal choices give equal commands.
  return values.filter((item) => chosen.includes(item)).join(',');
}

/** The options that differ from their defaults. */
export const listChangedOptions = (template: Template, options: TemplateOptions): [string, string][] =>
  Object.entries(options).filter(([key, value]) => value !== template.options[key]?.default);
