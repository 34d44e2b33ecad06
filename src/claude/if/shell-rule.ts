import { classifyParseError, type ParsedScript, type ParseErrorKind, parse } from '../../scripts/shell/syntax.ts';
import { memoizeBounded, unique } from '../../system/collections.ts';
import { splitIntoCommands } from './commands.ts';
import { listProgramNames } from './program-names.ts';
import type { SimpleCommand } from './simple-command.ts';
import { unwrap } from './unwrap.ts';
import { createPatternVerdict, type IfVerdict } from './verdict.ts';
import { compileWildcard } from './wildcard.ts';
import { TooComplex } from './words.ts';

const MAX_COMMAND_LENGTH = 10_000;

/** Spellings that shells read in different ways, which Claude Code refuses wherever they stand. */
const AMBIGUOUS_SPELLINGS = [
  /\\[ \t]/, // an escaped space
  /[^\s\\]\\\n/, // a line continuation inside a word
  /[^\S \t\n]/, // unusual white space
  /~\[/, // zsh: a dynamic directory name
  /(^|[\s;&|])=[A-Za-z_]/, // zsh: =program
  /<\d*-\d*>/, // zsh: a number range
  /(^|\s)\{[^\s}]*['"]/, // a quote inside braces
];

/** The syntax errors that Claude Code's parser accepts. */
const TOLERATED_ERRORS = new Set<ParseErrorKind>(['open-single-quote', 'keyword', 'dangling-pipe']);

/** The assignments and plain wrappers that are cut from a command's text, leaving its quotes as they are. */
const PREAMBLE =
  /^((\w+=("[^"]*"|'[^']*'|[^\s"']*)|command|builtin|nohup|time|nice( -n \d+)?|timeout [\d.]+[smhd]?|stdbuf( -[ioe]\w+)+)\s+)+/;

const collapseSpaces = (text: string): string => text.replace(/[ \t]+/g, ' ').trim();

/** The test takes a command whose spaces are collapsed. */
const compilePattern = memoizeBounded((pattern): ((command: string) => boolean) => {
  const isPrefixRule = /.:\*$/.test(pattern);
  if (!isPrefixRule) return compileWildcard(collapseSpaces(pattern));
  return (command) => `${command} `.startsWith(`${pattern.slice(0, -2)} `);
});

/** A command is tried as written, without its assignments, as its arguments, and inside each wrapper. */
function listSpellings({ argv, text }: SimpleCommand): string[] {
  if (argv.length === 0) return [text];
  const spellings = [text, argv.join(' ').replace(/\n *#.*/g, ''), text.replace(PREAMBLE, '')];
  for (let inner: readonly string[] | undefined = argv; inner; inner = unwrap(inner)) spellings.push(inner.join(' '));
  return spellings;
}

function readCommands(script: ParsedScript, command: string, home: string): SimpleCommand[] {
  if (script.errors?.some((error) => !TOLERATED_ERRORS.has(classifyParseError(error))))
    throw new TooComplex('a syntax error');
  if (AMBIGUOUS_SPELLINGS.some((spelling) => spelling.test(command)))
    throw new TooComplex('an escaped space or other unusual character');
  return splitIntoCommands(script, command, home);
}

const tooComplexVerdict = (construct: string): IfVerdict => ({
  verdict: 'yes',
  reason: { kind: 'too-complex', construct },
});

/** The texts that a pattern is tried on, or why Claude Code gives up on the command. */
type CommandTexts =
  { readonly texts: readonly string[] } | { readonly error: TooComplex; readonly script: ParsedScript };

function readCommandTexts(command: string, home: string): CommandTexts {
  const asWritten = parse(command);
  // Claude Code's parser takes the last character for the missing quote.
  const [firstError] = asWritten.errors ?? [];
  const hasOpenQuote = firstError && classifyParseError(firstError) === 'open-single-quote';
  const source = hasOpenQuote ? `${command.slice(0, -1)}'` : command;
  const script = hasOpenQuote ? parse(source) : asWritten;
  try {
    return { texts: unique(readCommands(script, source, home).flatMap(listSpellings)).map(collapseSpaces) };
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return { error, script };
  }
}

/** Every rule is tried on one command before the next command comes. */
let latest: { readonly command: string; readonly home: string; readonly reading: CommandTexts } | undefined;

export function evaluateShellRule(pattern: string, command: string, home: string): IfVerdict {
  if (command.length > MAX_COMMAND_LENGTH) return tooComplexVerdict('over 10,000 characters');
  if (latest?.command !== command || latest.home !== home)
    latest = { command, home, reading: readCommandTexts(command, home) };
  const { reading } = latest;
  if ('texts' in reading) return matchAny(pattern, reading.texts);
  // As in `git *` or `git:*`.
  const namesOnlyAProgram = /^([^\s*[]+ ?|\S+:)\*$/.test(pattern);
  const names = reading.error.isExpansion && namesOnlyAProgram ? listProgramNames(reading.script) : undefined;
  return names ? matchAny(pattern, names.map(collapseSpaces)) : tooComplexVerdict(reading.error.message);
}

function matchAny(pattern: string, texts: readonly string[]): IfVerdict {
  return createPatternVerdict(texts.some(compilePattern(pattern)), 'command');
}
