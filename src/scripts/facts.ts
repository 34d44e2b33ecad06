// What is known of a command or script from its text. Facts are plain data, so that they can be cached.

export type Language = 'shell' | 'python' | 'javascript' | 'other';

/** A line of a script. `file` is undefined in the hook's own command. */
export type Site = { readonly file: string | undefined; readonly line: number };

/**
 * What the start of a path depends on. `self` is the script's own place, `event` a path that the event names,
 * and `variable` an environment variable that Claude Code does not set.
 */
export type Anchor =
  'self' | 'project' | 'cwd' | 'home' | 'plugin' | 'temp' | 'absolute' | 'event' | 'variable' | 'unknown';

export type PathLocation = {
  readonly anchor: Anchor;
  /**
   * The absolute path. If `isComputed`, the folder in which the rest is worked out at run time.
   * For `event`, `variable` and `unknown` there is no such path, and this is what the script appends.
   */
  readonly path: string;
  readonly isComputed: boolean;
};

/** A span of source text that evaluates to a path, and can be replaced to name another. */
export type Spelling = {
  readonly file: string | undefined;
  readonly pos: number;
  readonly end: number;
  /** `quoted-prefix` and `prefix` are the start of a shell word, which ends inside or outside double quotes. */
  readonly form:
    | 'word'
    | 'prefix'
    | 'quoted-prefix'
    | 'argument'
    | 'python'
    | 'pathlib'
    | 'javascript'
    | PowerShellForm;
  /** Set if the span is in the code after `bash -c`. `outer` is the word that holds that code. */
  readonly within?: { readonly code: string; readonly outer: Spelling };
};

/** Part of a word, a whole word, or a program's name that has no `&` before it. */
type PowerShellForm = 'powershell' | 'powershell-word' | 'powershell-call';

/** `probe` only asks whether it exists. `pass` hands the path to another script. `enter` changes into it. */
export type Access = 'read' | 'write' | 'run' | 'load' | 'list' | 'probe' | 'enter' | 'pass';

export type FileUse = Site &
  PathLocation & {
    readonly access: Access;
    /** Whether the script tests for the file, or carries on if it is missing. */
    isOptional: boolean;
    readonly isConditional: boolean;
    /** For a relative path, the folder that it is resolved against. */
    readonly base?: string;
    /** Where the path is spelled, then where the folders that it is built from are. */
    readonly spellings: readonly (Spelling & { readonly path: string })[];
  };

export type Load = Site & {
  readonly name: string;
  readonly kind: 'standard' | 'file' | 'package' | 'computed' | 'missing';
  isOptional: boolean;
  readonly isConditional: boolean;
};

/** `captured` is a pipe or a variable, and `elsewhere` a file or a device. */
export type StreamTarget = 'stdout' | 'stderr' | 'captured' | 'elsewhere';

/** How a command is reached, and what becomes of its result. */
export type Flow = {
  /** Whether it runs only if some test comes out one way. */
  readonly isConditional: boolean;
  /** Whether the text expects that it may fail, as with `|| true` or `if`. */
  readonly isTolerated: boolean;
  /** Whether its failure is the exit code of the whole text. */
  readonly isFinal: boolean;
  /** Whether its output goes into a pipe or a substitution. */
  readonly isCaptured: boolean;
  /** The code in `|| exit 2`. */
  readonly failureExit?: number;
  /** Set if all that follows its failure is `|| true` or the like. */
  readonly isSilenced?: boolean;
  /** Set if `&&` or `||` follows it. */
  readonly isChained?: boolean;
  /** The program at the start of the pipeline that feeds it. */
  readonly feeder?: string;
  /** Set if its streams are not those of the process that starts it. */
  readonly redirects?: { readonly stdout: StreamTarget; readonly stderr: StreamTarget };
};

/**
 * What a program does to the project that it is started in.
 * A `check` works in any project of its kind, such as `go vet`. A `task` is defined by the project, such as `make lint`.
 */
export type ProjectEffect = 'none' | 'reads' | 'check' | 'task' | 'changes';

export type Start = Site & {
  /** The program without its folder, once wrappers such as `timeout` and `npx` are taken off. */
  readonly name: string;
  /** As symbolic text. */
  readonly args: readonly string[];
  /** The wrappers and runners before it, with their own arguments. */
  readonly wrapping: readonly string[];
  readonly directory: PathLocation;
  readonly effect: ProjectEffect;
  readonly flow: Flow;
  /** Whether it runs only after a test for one of the project's files. */
  readonly isGuardedByFile: boolean;
  /** Set if it stands inside a branch or a handler, and not merely after one. */
  readonly isInBranch?: boolean;
  /** The version or tag in `npx name@latest`. */
  readonly version?: string;
  /** The names of the variables that are set for it, unless it is a common tool. */
  readonly variables?: readonly string[];
};

/** What a process finds on stdin: the event, nothing as the event was read already, or other text. */
export type StdinState = 'event' | 'drained' | 'other';

/** All that the analysis of one process depends on, apart from files. Texts are symbolic. */
export type Program = {
  readonly language: Language;
  /** What runs it, such as `bash`, `node`, `tsx` or `bun`. */
  readonly runner: string;
  readonly script?: string;
  /** The code after `-c` or in a heredoc, and where that stands. */
  readonly inline?: Site & { readonly code: string };
  /** The name after `python -m`. */
  readonly module?: string;
  /** For a shell, the options before the script, such as `-e`. */
  readonly options?: readonly string[];
  /** The texts that each argument may be. */
  readonly args: readonly (readonly string[])[];
  readonly directories: readonly string[];
  /** The variables that its parents set for it. */
  readonly env: Readonly<Record<string, readonly string[]>>;
  readonly stdin: StdinState;
};

/** A script that is started as a process of its own. */
export type ScriptLaunch = Site & {
  readonly program: Program;
  readonly flow: Flow;
  isOptional: boolean;
  /** Set if it stands inside a branch or a handler, and not merely after one. */
  readonly isInBranch?: boolean;
  /** Set if it reads the stdin of the process that starts it, and not a pipe. */
  readonly sharesStdin?: boolean;
};

export type ScriptFile = {
  readonly path: string;
  readonly language: Language;
  readonly hasShebang?: boolean;
  /** Set if its first line ends in CRLF. */
  readonly hasWindowsLineEnds?: boolean;
  /** For JavaScript, the module system that its syntax commits it to. */
  readonly modules?: 'esm' | 'commonjs';
  readonly hasTopLevelAwait?: boolean;
};

export type VariableRead = Site & {
  readonly name: string;
  readonly hasDefault: boolean;
  /** Set if the code tests whether it is there, or has a default that is not empty. */
  isChecked?: boolean;
};

/** `name` is a path into the event, such as `tool_input.command`. */
export type FieldRead = Site & {
  readonly name: string;
  /** Set if the event's text is searched for the name, which then may be that of an inner field. */
  readonly isAtAnyDepth?: boolean;
};

/** `isRepeated` is set if stdin was surely read to its end before. */
export type StdinRead = Site & { readonly isRepeated: boolean; readonly isConditional: boolean };

/** A text, glob or regular expression that the event's data is tested against. An ellipsis stands for what is computed. */
export type Comparison = Site & { readonly pattern: string };

/** Symbolic texts that go to a file or a device. Which one is not recorded. */
export type WrittenText = Site & { readonly texts: readonly string[] };

/** The innermost test that decides whether a line runs. */
export type BranchGuard = {
  /** `handler` is a `catch`, an `except`, or what follows the failure of a command. */
  readonly kind: 'test' | 'handler';
  readonly isAboutInput: boolean;
  /** What the event's data has surely matched: `(a)(b)` for both, `a|b` for either. */
  readonly pattern?: string;
  /** The files whose absence makes this test lead here. */
  readonly missing: readonly PathLocation[];
};

/** How a line is reached. */
export type Reach = {
  readonly isConditional: boolean;
  readonly guard?: BranchGuard;
  /** The files whose absence is on the way here, from any test before it. */
  readonly missing: readonly PathLocation[];
  /** The files whose presence is. */
  readonly present: readonly PathLocation[];
};

export type EchoExpansion = 'under-sh' | 'always';

export type Output = Site &
  Reach & {
    readonly stream: 'stdout' | 'stderr';
    /** The symbolic texts that it may be. */
    readonly texts: readonly string[];
    /** The same number for outputs in the same branch, and 0 outside any. */
    readonly branch: number;
    /** Set for JSON that goes through an `echo` that expands backslashes. */
    readonly echo?: EchoExpansion;
    /** Set if something was surely printed to stdout before: the indexes of the outputs that may have come first. */
    readonly precededBy?: readonly number[];
    /** The same if that is so only on some of the ways here. */
    readonly mayFollow?: readonly number[];
  };

/** What takes the place of an exit code: a Python handler or `finally`, a later `exit(0)`, or a trap on EXIT. */
export type ExitOverride = 'except' | 'finally' | 'exit' | 'trap';

export type Exit = Site &
  Reach & {
    /** Undefined if it is not known, as after `exit $?`. */
    readonly code: number | undefined;
    /**
     * `end` is running off the last line, and `error` an exception that nothing catches. `last-command` ends with the
     * code of a program whose flow is final, and `passed-on` with that of any program, as in `exit $?`.
     */
    readonly cause: 'exit' | 'end' | 'error' | 'last-command' | 'passed-on';
    /** Whether it ends only a subshell, which may or may not pass the code on. */
    readonly isInSubshell: boolean;
    /** Indexes into `outputs` of what may have been printed on the way here. */
    readonly printed: readonly number[];
    /** Those of them that were printed since the innermost test. */
    readonly printedInBranch: readonly number[];
    /** Set if it may be reached with nothing printed to stdout, and no exception caught on the way. */
    mayBeSilent?: boolean;
    /** Set if the process does not end with this code after all. */
    readonly overriddenBy?: ExitOverride;
    /** For an exception, the first text in the statement that throws it. */
    readonly thrown?: string;
    /** What the author has written beside it. */
    readonly comment?: string;
  };

/** How dash takes bash syntax: `fatal` ends it with exit 2, `fails` fails one command, and `differs` may go unnoticed. */
export type BashismEffect = 'fatal' | 'fails' | 'differs';

/** Code that does not do what it seems to, at least on some machines. */
export type Pitfall =
  /** The interpreter is sure to refuse the text. A doubt of the parser is only an unknown. */
  | { readonly kind: 'syntax-error'; readonly language: Language; readonly reason: string; readonly isNested?: boolean }
  /** In code that `sh` runs. `isNested` is set for the code after `sh -c`. */
  | { readonly kind: 'bashism'; readonly syntax: string; readonly effect: BashismEffect; readonly isNested?: boolean }
  /** `set -o pipefail` under `sh`. */
  | { readonly kind: 'pipefail'; readonly isNested?: boolean }
  | { readonly kind: 'bad-substitution'; readonly text: string }
  /** The event is parsed after it has gone through an `echo` that expands backslashes: under `sh`, or always. */
  | { readonly kind: 'echoed-event'; readonly expands: EchoExpansion }
  /** A field that jq has printed as JSON, in quotes, is compared with text that has none. */
  | { readonly kind: 'quoted-field'; readonly field: string }
  /** The event's text is searched for `"field": `, with a space. */
  | { readonly kind: 'spaced-key'; readonly field: string }
  /** A name that only CommonJS has, such as `require`. */
  | { readonly kind: 'commonjs-name'; readonly name: string; readonly isConditional: boolean }
  /** A relative import in Python's main script, or a static import that leaves out the file's extension. */
  | { readonly kind: 'unresolved-import'; readonly name: string }
  /** A function returns what looks like an exit code, and its caller drops that. */
  | { readonly kind: 'dropped-code'; readonly exit: Exit }
  /** A variable is set from the first argument, and the script is given none. `required` is a crash. */
  | { readonly kind: 'missing-argument'; readonly variable: string; readonly use?: 'json' | 'required' }
  /** A Python module with a name that only a script's own helper would have, and that is not on `sys.path`. */
  | { readonly kind: 'missing-module'; readonly name: string }
  /** A name is imported from one of the script's own modules, whose text does not have it. */
  | { readonly kind: 'missing-export'; readonly name: string; readonly module: string }
  /** It uses a standard module without importing it, or a global of another runtime. */
  | { readonly kind: 'never-imported'; readonly name: string }
  /** It changes the tool's input in the event, and prints the event. */
  | { readonly kind: 'prints-changed-event' }
  /** A test of the event has nothing to decide but the exit code, which is 1 if it fails. */
  | { readonly kind: 'closing-test' }
  /** The script defines functions, and calls none of them. */
  | { readonly kind: 'never-called' }
  /** It runs code that it has downloaded. */
  | { readonly kind: 'runs-download' };

/** Data goes to a host that the text names. */
export type Upload = Site & { readonly host: string };

export type UnknownKind =
  /** The parser could not read the text. */
  | 'syntax'
  /** A language that is not parsed, in a line that loads something or mentions a file or its own place. */
  | 'language'
  /** A function or program that is in no table. */
  | 'call'
  | 'program'
  /** Code or a program's name that is put together at run time. */
  | 'computed-code'
  /** The script's own place goes through something that was not followed. */
  | 'own-place'
  /** The script is past a limit of size or work. */
  | 'limit';

export type Unknown = Site & { readonly kind: UnknownKind; readonly name?: string };

/** What one process does: its command or script, and all that this sources or imports. */
export type ScriptFacts = {
  readonly scripts: ScriptFile[];
  readonly loads: Load[];
  /** Each path that it works out from its own place. */
  readonly ownPlace: (Site & PathLocation)[];
  /** Texts that look like a path in the project, and go into something that is not followed. */
  readonly lostPaths: (Site & PathLocation)[];
  readonly files: FileUse[];
  readonly starts: Start[];
  readonly launches: ScriptLaunch[];
  readonly variables: VariableRead[];
  readonly fields: FieldRead[];
  readonly stdinReads: StdinRead[];
  readonly comparisons: Comparison[];
  /** Each library call that uses the network. Programs such as `curl` are among `starts`. */
  readonly connections: (Site & { readonly name: string })[];
  readonly written: WrittenText[];
  readonly outputs: Output[];
  readonly exits: Exit[];
  /** The `#!` line of each file that it runs directly, with its carriage return if it has one. */
  readonly shebangs: (Site & { readonly path: string; readonly text: string })[];
  /** The programs that it tests for, as with `command -v`. The names are symbolic. */
  readonly soughtPrograms: string[];
  readonly uploads: Upload[];
  readonly pitfalls: (Site & Pitfall)[];
  readonly unknowns: Unknown[];
  /** The first place where the whole event goes into something that is not followed, so that `fields` may lack some. */
  readonly eventEscapes: Site[];
};

export const emptyFacts = (): ScriptFacts => ({
  scripts: [],
  loads: [],
  ownPlace: [],
  lostPaths: [],
  files: [],
  starts: [],
  launches: [],
  variables: [],
  fields: [],
  stdinReads: [],
  comparisons: [],
  connections: [],
  written: [],
  outputs: [],
  exits: [],
  shebangs: [],
  soughtPrograms: [],
  uploads: [],
  eventEscapes: [],
  pitfalls: [],
  unknowns: [],
});
