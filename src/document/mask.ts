import { isObject, type Json } from '../base/json.ts';
import { type Splice, spliced } from '../base/text.ts';
import { isComment, tokensOf } from './tokens.ts';

export const MASK = '********';

// `removedText` is a disabled hook's original text, which repeats its headers.
const SECRET_KEY = /^\W?(env|headers|removedText)\W?$/;
const ONLY_VARIABLES = /^"?(?:(?:Bearer|Basic|Token) )?\$(?:\{\w+\}|[A-Z_][A-Z\d_]*)"?$/;

/** A handler or other value as it may be shown. */
export function maskValue(value: Json): Json {
  if (!Array.isArray(value) && !isObject(value)) return value;
  const text = JSON.stringify(value);
  const masked = maskText(text);
  return masked === text ? value : JSON.parse(masked);
}

/**
 * JSON text with `env` values and literal header values hidden, line for line.
 * It goes by tokens, not by the tree, so that a syntax error cannot let a secret through.
 */
export function maskText(text: string): string {
  if (!/env|headers|removedText|\\u006/.test(text)) return text;
  const tokens = [...tokensOf(text)];
  const splices: Splice[] = [];
  let secretKey: string | undefined;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const replace = (masked: string) =>
      splices.push({ pos: token.offset, end: token.offset + token.text.length, text: masked });
    if (isComment(token)) replace(token.text.replace(/(:\s*)"(?:[^"\\\n]|\\.)*"/g, `$1"${MASK}"`));
    else if (token.text === ':' || token.text === ',') continue;
    else if (tokens[index + 1]?.text === ':' && (!secretKey || token.text.startsWith('"'))) {
      secretKey ??= SECRET_KEY.exec(unescaped(token.text))?.[1];
    } else if (secretKey) {
      if (token.text === '{' || token.text === '[') depth++;
      else if (token.text === '}' || token.text === ']') depth--;
      else if (secretKey !== 'headers' || !ONLY_VARIABLES.test(token.text)) replace(`"${MASK}"`);
      if (depth <= 0) [secretKey, depth] = [undefined, 0];
    }
  }
  return spliced(text, splices);
}

const unescaped = (key: string): string =>
  key.replace(/\\u(00[\da-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
