import type { Inventory, WritableScope } from '../claude/model.ts';
import type { EventInput } from '../claude/sample-tools.ts';
import type { Host } from '../system/host.ts';
import type { JsonObject } from '../system/json.ts';
import type { Behaviour } from './behaviour.ts';

/** Option values, spelled as in `--set KEY=VALUE`. Every declared option is present. */
export type TemplateOptions = Readonly<Record<string, string>>;

export type TemplateOption = {
  readonly description: string;
  readonly default: string;
  /**
   * `choice` takes one of `values`, `list` several of them with commas between, `boolean` true or false.
   * A `secret` is text that goes into a private file. The hook gets that file's name, for `readSecretOption`.
   */
  readonly kind: 'boolean' | 'choice' | 'list' | 'number' | 'secret' | 'text';
  readonly values?: readonly string[];
};

/** One handler that the template adds to the settings. */
export type Registration = {
  readonly event: string;
  readonly matcher?: string;
  /** Handler fields other than `type` and `command`. */
  readonly fields?: JsonObject;
  /** The event whose handler this one goes with, if not its own. An update adds it only beside that handler. */
  readonly accompanies?: string;
};

export type Installation = { readonly host: Host; readonly scope: WritableScope; readonly options: TemplateOptions };

/** Sentences for a plan. A `step` offers the template's test or its log, which each interface names in its own way. */
export type TemplateNote = string | { readonly text: string; readonly step: TemplateStep & { readonly label: string } };

type TemplateStep =
  | { readonly kind: 'test' | 'log' }
  /** Installing again, with the option `KEY=VALUE`. */
  | { readonly kind: 'install'; readonly scope: WritableScope; readonly set: string };

/** How `hookrack test NAME` shows a template at work. */
export type TestSetup = {
  /** The event to imagine, in place of the one that the person described. */
  readonly eventInput?: EventInput;
  /** Options to change for this run. */
  readonly options?: TemplateOptions;
  /** A temporary file. Without `text` the hook writes it, and the test shows what it wrote. */
  readonly scratch?: { readonly path: string; readonly text?: string };
  readonly note?: string;
  /** Set if the script tests itself when it is given `--test`. It then reads no event. */
  readonly selfTest?: SelfTest;
};

export type SelfTest = {
  readonly timeoutSeconds: number;
  readonly successMessage: string;
  readonly failureMessage: string;
  /** What to try if the test passed but the person saw nothing. */
  troubleshoot(host: Host): readonly string[];
};

export type TestContext = {
  readonly options: TemplateOptions;
  /** Whether the person described an event of their own, as with `--command`. */
  readonly hasOwnEvent: boolean;
  /** A path for a temporary file with this name. */
  scratchPath(name: string): string;
};

/** How much of a similar hook's work a template would do. Only a `covered` hook is replaced without a question. */
export type Coverage = 'covered' | 'does-more' | 'unsure';

/** Recognises the hooks that people write for a template's job. */
export type HomeMadeTest = {
  readonly events: readonly string[];
  /** Whether a hook on one of those events seems to do this job, among any others. */
  resembles(behaviour: Behaviour): boolean;
  /** Judges what is known of such a hook. Any unknown then turns `covered` into `unsure`. */
  compare(behaviour: Behaviour, installation: Installation): Coverage;
  /** Whether code in a language that is not parsed does nothing but this job. */
  coversUnparsed?(runner: string, code: string): boolean;
};

/**
 * Everything that hookrack knows about a template. The hook's own code is in `templates/NAME/`.
 * Each option that differs from its default reaches the script as `--KEY=VALUE`.
 */
export type Template = {
  readonly name: string;
  readonly summary: string;
  /** What sort of job it does. Audit rules ask for this, and never for a name. */
  readonly role: 'checker' | 'formatter' | 'guard' | 'logger' | 'notifier';
  readonly suggestedScope: WritableScope;
  readonly options: Readonly<Record<string, TemplateOption>>;
  registrations(options: TemplateOptions): readonly Registration[];
  testSetup(context: TestContext): TestSetup;

  readonly homeMade?: HomeMadeTest;
  /** Values that suit the project in `folder`, for options that are left empty. Runs nothing. */
  suggestOptions?(folder: string, scope: WritableScope): TemplateOptions;
  /** An error message if the options are invalid. A secret is its value here, or empty if that is on another machine. */
  validateOptions?(options: TemplateOptions): string | undefined;
  /** Arguments that follow from the scope, not from an option. */
  scopeArguments?(scope: WritableScope): readonly string[];
  /** Set if it has a `front.sh`, which bash runs first for a shell command, and which starts Node only when it has to. */
  readonly hasFrontScript?: boolean;
  /** Sentences for the install plan. Looks at the machine, but runs nothing. It is given secrets, and must not repeat them. */
  advice?(installation: Installation): readonly TemplateNote[];
  /** Throws a `Failure` if these options would harm a file. Otherwise returns notes on the files that they affect. */
  checkFiles?(
    inventory: Inventory,
    options: TemplateOptions,
    previous: TemplateOptions | undefined,
  ): readonly TemplateNote[];
  /** Sentences for the uninstall plan. */
  uninstallNotes?(inventory: Inventory, options: TemplateOptions): readonly TemplateNote[];
  /** Top-level settings to add where they are unset; `uninstall` takes them back. */
  settings?(installation: Installation): JsonObject;
  /** The keys of `settings` that these options turn down, so that installing again takes them back. */
  declinedSettings?(options: TemplateOptions): readonly string[];
  /** Absolute paths that the hook will write and git must not commit. */
  personalFiles?(installation: Installation): readonly string[];
  /** The command log that it writes, which `hookrack log` reads. */
  logFile?(host: Host, options: TemplateOptions): string;
};
