import * as z from 'zod/mini';
import { isObject, type Json } from '../../base/json.ts';
import { HANDLER_TYPES, type HandlerType } from '../events.ts';
import type { Fault, FlawKind, KeyPath } from './flaw.ts';

type Field = { readonly schema: z.ZodMiniType; readonly expected: string };

const text: Field = { schema: z.string(), expected: 'a string' };
const flag: Field = { schema: z.boolean(), expected: 'true or false' };
const texts: Field = { schema: z.array(z.string()), expected: 'a list of strings' };
const onFailure: Field = { schema: z.enum(['continue', 'block']), expected: '"continue" or "block"' };
const common = {
  type: text,
  if: text,
  timeout: { schema: z.number().check(z.positive()), expected: 'a positive number of seconds' },
  statusMessage: text,
  once: flag,
};
const FIELDS: Record<HandlerType, Record<string, Field>> = {
  command: {
    ...common,
    command: text,
    args: texts,
    shell: { schema: z.enum(['bash', 'powershell']), expected: '"bash" or "powershell"' },
    async: flag,
    asyncRewake: flag,
    onFailure,
  },
  http: {
    ...common,
    url: { schema: z.url(), expected: 'a full URL' },
    headers: { schema: z.record(z.string(), z.string()), expected: 'an object of strings' },
    allowedEnvVars: texts,
    onFailure,
  },
  mcp_tool: {
    ...common,
    server: text,
    tool: text,
    input: { schema: z.record(z.string(), z.unknown()), expected: 'an object' },
    onFailure,
  },
  prompt: { ...common, prompt: text, model: text, continueOnBlock: flag },
  agent: { ...common, prompt: text, model: text },
};
const REQUIRED: Record<HandlerType, readonly string[]> = {
  command: ['command'],
  http: ['url'],
  mcp_tool: ['server', 'tool'],
  prompt: ['prompt'],
  agent: ['prompt'],
};

export const knownFields = (type: HandlerType): readonly string[] => Object.keys(FIELDS[type]);

export function handlerFaults(handler: Json, path: KeyPath): Fault[] {
  const fault = (kind: FlawKind, message: string, ...key: string[]): Fault => ({
    path,
    at: [...path, ...key],
    kind,
    message,
  });
  if (!isObject(handler)) return [fault('handler-shape', 'a hook must be an object with a "type"')];
  if (handler.type === undefined) return [fault('missing-type', 'the hook has no "type"')];
  const type = HANDLER_TYPES.find((known) => known === handler.type);
  if (!type) return [fault('unknown-type', `"type" must be one of ${HANDLER_TYPES.join(', ')}`, 'type')];
  const faults = REQUIRED[type]
    .filter((key) => handler[key] === undefined)
    .map((key) => fault('missing-field', `the ${type} hook has no "${key}"`));
  for (const [key, field] of Object.entries(FIELDS[type])) {
    if (handler[key] !== undefined && !z.safeParse(field.schema, handler[key]).success)
      faults.push(fault('field-type', `"${key}" must be ${field.expected}`, key));
  }
  return faults;
}
