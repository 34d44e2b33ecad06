import { Argument, CommanderError, Option, Command as Parser } from 'commander';
import { version } from '../../package.json';
import { Failure } from '../base/failure.ts';
import { suggestion } from '../base/nearest.ts';
import { capitalized } from '../base/text.ts';
import { COMMON_FLAGS, type Command, type Flag, flagsOf } from './command.ts';
import { print } from './output.ts';

export type Invocation = {
  /** Undefined for a bare `hookrack`. */
  readonly command: Command | undefined;
  readonly operands: readonly string[];
  readonly options: { readonly C?: string; readonly json?: boolean; readonly yes?: boolean; readonly dryRun?: boolean };
};

const examplesText = (examples: readonly string[]): string =>
  `\nExamples:\n${examples.map((example) => `  hookrack ${example}`.trimEnd()).join('\n')}`;

/** Undefined if the arguments only asked for help or the version, which has then been printed. */
export function parseArguments(commands: readonly Command[], argv: readonly string[]): Invocation | undefined {
  let invocation: Invocation | undefined;
  const program = new Parser('hookrack')
    .description("See, audit, move and install Claude Code's hooks.\nWithout a command it opens the terminal UI.")
    .version(version)
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    .configureOutput({ writeOut: (text) => print([text.replace(/\n$/, '')]), outputError: () => {} })
    .addHelpText('after', examplesText(['', 'install notify -g', 'audit --fix', 'move --from project --to user']));
  for (const flag of COMMON_FLAGS) program.addOption(optionOf(flag));

  for (const command of commands) {
    const parser = program
      .command(command.name)
      .description(command.summary)
      .addHelpText('after', examplesText(command.examples));
    for (const flag of flagsOf(command)) parser.addOption(optionOf(flag));
    for (const { syntax, description, choices } of command.operands ?? []) {
      const argument = new Argument(syntax, description);
      parser.addArgument(choices ? argument.choices(choices) : argument);
    }
    parser.action(() => {
      invocation = { command, operands: parser.args, options: { ...program.opts(), ...parser.opts() } };
    });
  }
  program.allowExcessArguments().action(() => {
    const [name] = program.args;
    const names = commands.map((command) => command.name);
    if (name !== undefined)
      throw new Failure(
        'usage',
        `There is no command "${name}".${suggestion(name, names) || ' `hookrack --help` lists them.'}`,
      );
    invocation = { command: undefined, operands: [], options: program.opts() };
  });

  try {
    program.parse(argv, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0)
      throw new Failure('usage', capitalized(error.message.replace(/^error: /, '').replace(/\n\((.*)\)/, '. $1')));
  }
  return invocation;
}

function optionOf({ syntax, description, choices, repeats }: Flag): Option {
  const option = new Option(syntax, choices ? `${description}: ${choices.join(', ')}` : description);
  if (!choices && !repeats) return option;
  return option.argParser<string | string[]>((value, earlier = []) => {
    if (choices && !choices.includes(value))
      throw new Failure('usage', `${option.long} cannot be "${value}".${suggestion(value, choices)}`);
    return repeats ? [...earlier, value] : value;
  });
}
