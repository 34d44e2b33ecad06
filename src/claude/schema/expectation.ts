import * as z from 'zod/mini';
import { isObject, type Json } from '../../system/json.ts';

/** What a value must be, as a test and in words that fit after "must be". */
export type Expectation = {
  readonly words: string;
  readonly accepts: (value: Json) => boolean;
  /** The strings that it allows, if it lists them. */
  readonly choices?: readonly string[];
};

/** The schema is built on first use: every command loads these tables, and a file uses few of their keys. */
function lazyExpectation(words: string, build: () => z.ZodMiniType): Expectation {
  let schema: z.ZodMiniType | undefined;
  return {
    words,
    accepts(value) {
      schema ??= build();
      return z.safeParse(schema, value).success;
    },
  };
}

export function oneOf(...values: string[]): Expectation {
  const quoted = values.map((value) => `"${value}"`);
  return {
    words: quoted.length > 2 ? `one of ${quoted.join(', ')}` : quoted.join(' or '),
    accepts: (value) => typeof value === 'string' && values.includes(value),
    choices: values,
  };
}

export const orNull = (expectation: Expectation): Expectation => ({
  ...expectation,
  accepts: (value) => value === null || expectation.accepts(value),
});

// These are asked of nearly every file, and one test decides each, so they do without a schema.
export const ANYTHING: Expectation = { words: 'anything', accepts: () => true };
export const TEXT: Expectation = { words: 'a string', accepts: (value) => typeof value === 'string' };
export const FLAG: Expectation = { words: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const LIST: Expectation = { words: 'a list', accepts: Array.isArray };
export const OBJECT: Expectation = { words: 'an object', accepts: isObject };

export const TEXTS = lazyExpectation('a list of strings', () => z.array(z.string()));
export const TEXT_MAP = lazyExpectation('an object of strings', () => z.record(z.string(), z.string()));
