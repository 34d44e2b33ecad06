import type { Install } from '../../catalogue/installs.ts';
import { defaultOptions } from '../../catalogue/options.ts';
import type { Template, TemplateOption } from '../../catalogue/templates.ts';
import { isWritableScope, type WritableScope } from '../../claude/model.ts';
import { BOOLEAN, type Field, optionsOf } from '../dialogs/field.ts';
import { Form, type Values } from '../dialogs/form.ts';
import { review } from '../dialogs/review.ts';
import type { Session } from '../session.ts';
import { scopeField } from './fields.ts';

export function installTemplate(session: Session, template: Template, installs: readonly Install[]): void {
  const { name, options, suggestedScope } = template;
  const present = installs.map(({ source }) => source.scope).find(isWritableScope);
  const optionsIn = (scope: string | undefined) =>
    installs.find(({ source }) => source.scope === scope)?.options ?? defaultOptions(template);
  const fields = ({ scope }: Values) => [
    scopeField(present ?? suggestedScope, suggestedScope),
    ...Object.entries(options).flatMap(([key, option]) => fieldsOf(key, option, optionsIn(scope)[key] ?? '')),
  ];
  function submit(values: Values): void {
    const scope = values.scope as WritableScope;
    const set = Object.entries(options).flatMap(([key, option]) => {
      const value = enteredValue(key, option, values);
      return value === optionsIn(scope)[key] ? [] : `${key}=${value}`;
    });
    review(session, { action: 'install', templates: [name], scope, set });
  }
  session.open(new Form(session, { title: `Install ${name}`, fields, submit }));
}

const memberName = (key: string, member: string): string => `${key}: ${member}`;

/** A list gets a switch for each of its members. */
function fieldsOf(name: string, { kind, values, description: help }: TemplateOption, initial: string): Field[] {
  if (kind !== 'list')
    return [{ name, help, initial, options: kind === 'boolean' ? BOOLEAN : values && optionsOf(values) }];
  return (values ?? []).map((member) => ({
    name: memberName(name, member),
    help,
    initial: String(initial.split(',').includes(member)),
    options: BOOLEAN,
  }));
}

function enteredValue(key: string, { kind, values: members = [] }: TemplateOption, values: Values): string | undefined {
  return kind === 'list'
    ? members.filter((member) => values[memberName(key, member)] === 'true').join(',')
    : values[key];
}
