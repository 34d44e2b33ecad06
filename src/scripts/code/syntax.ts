// The one syntax tree that Python and JavaScript are both turned into, so that one evaluator follows them.

export type TextRange = { readonly pos: number; readonly end: number };

export type Operator = '+' | '/' | '%' | '|' | '==' | '!=' | 'and' | 'or' | '??' | 'in' | 'not in' | 'compare';

/** `key` is a position or a name. Without one, the target takes all that is left. */
export type Unpacking = {
  readonly key?: string | number;
  readonly target: AssignmentTarget;
  readonly fallback?: Expression;
};

export type AssignmentTarget =
  Expression | (TextRange & { readonly type: 'unpack'; readonly parts: readonly Unpacking[] });

export type Parameter = {
  readonly target: AssignmentTarget;
  readonly fallback?: Expression;
  /** Set for `*args`, `...rest` and `**options`. */
  readonly collects?: 'positional' | 'named';
};

export type FunctionNode = TextRange & {
  readonly type: 'function';
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
  /** The name under which a method gets its object. */
  readonly receiverName?: string;
  readonly isGetter?: boolean;
  /** A decorator may keep the result, so that the body runs only once. */
  readonly isDecorated?: boolean;
};

export type Loop = {
  readonly target: AssignmentTarget;
  readonly iterable: Expression;
  readonly tests: readonly Expression[];
};

export type ImportNode = TextRange & {
  readonly type: 'import';
  readonly module: string;
  /** The name that is taken from the module. In Python, `top` is the first package of a dotted name. */
  readonly take: 'module' | 'top' | { readonly member: string };
  /** In Python, the relative spelling of this import, which another clause of the same `try` has. */
  readonly fallback?: string;
};

export type Expression =
  | FunctionNode
  | ImportNode
  | (TextRange &
      (
        | { readonly type: 'string'; readonly value: string }
        | { readonly type: 'constant'; readonly value: number | boolean | null }
        | { readonly type: 'name'; readonly name: string }
        | { readonly type: 'template'; readonly parts: readonly Expression[] }
        | { readonly type: 'list'; readonly items: readonly Expression[] }
        | { readonly type: 'spread'; readonly value: Expression }
        | {
            readonly type: 'object';
            readonly entries: readonly { readonly key?: Expression; readonly value: Expression }[];
          }
        | { readonly type: 'member'; readonly object: Expression; readonly name: string }
        | { readonly type: 'index'; readonly object: Expression; readonly key: Expression }
        | {
            readonly type: 'call';
            readonly callee: Expression;
            readonly args: readonly Expression[];
            readonly named: readonly (readonly [name: string | undefined, value: Expression])[];
          }
        | {
            readonly type: 'binary';
            readonly operator: Operator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | { readonly type: 'not'; readonly value: Expression }
        | {
            readonly type: 'conditional';
            readonly test: Expression;
            readonly whenTrue: Expression;
            readonly whenFalse: Expression;
          }
        | {
            readonly type: 'assign';
            readonly target: AssignmentTarget;
            readonly value: Expression;
            readonly declares?: 'block' | 'function';
          }
        | { readonly type: 'class'; readonly bases: readonly Expression[]; readonly body: readonly Statement[] }
        | {
            readonly type: 'comprehension';
            readonly loops: readonly Loop[];
            readonly value: Expression;
            readonly isDictionary: boolean;
          }
        | { readonly type: 'yield'; readonly value: Expression }
        /** Its parts are followed, and its own value is plain data, as for arithmetic. */
        | { readonly type: 'opaque'; readonly parts: readonly Expression[] }
        /** Text that the parser could not read. */
        | { readonly type: 'unreadable' }
      ));

export type Case = { readonly tests: readonly Expression[]; readonly body: readonly Statement[] };

export type Statement =
  | Expression
  | (TextRange &
      (
        | { readonly type: 'block'; readonly body: readonly Statement[] }
        | {
            readonly type: 'if';
            readonly test: Expression;
            readonly whenTrue: readonly Statement[];
            readonly whenFalse: readonly Statement[];
          }
        | { readonly type: 'while'; readonly test?: Expression; readonly body: readonly Statement[] }
        | {
            readonly type: 'for';
            readonly target: AssignmentTarget;
            readonly iterable: Expression;
            readonly body: readonly Statement[];
          }
        | {
            readonly type: 'try';
            readonly body: readonly Statement[];
            readonly handlers: readonly (readonly Statement[])[];
            readonly otherwise: readonly Statement[];
            readonly cleanup: readonly Statement[];
            /** Set if an exit in the body does not get past the other clauses. */
            readonly exitOverride?: 'except' | 'finally';
          }
        /** A case without tests is the default. */
        | { readonly type: 'switch'; readonly subject: Expression; readonly cases: readonly Case[] }
        | { readonly type: 'return' | 'throw'; readonly value?: Expression }
        | { readonly type: 'break' | 'continue' }
        | { readonly type: 'global' | 'nonlocal'; readonly names: readonly string[] }
        /** `from m import *`, or with `isExport`, `export * from 'm'`. */
        | { readonly type: 'import-all'; readonly source: ImportNode; readonly isExport: boolean }
      ));

export type SyntaxProblem = { readonly pos: number; readonly reason: string };

export type Module = {
  readonly body: readonly Statement[];
  /** Where the parser first gave up. */
  readonly errorAt?: number;
  /** Set if the interpreter is sure to refuse the text. */
  readonly syntaxError?: SyntaxProblem;
  readonly modules?: 'esm' | 'commonjs';
  readonly hasTopLevelAwait?: boolean;
  readonly asksForModuleSystem?: boolean;
};

export const nameNode = ({ pos, end }: TextRange, name: string): Expression => ({ type: 'name', pos, end, name });
export const memberNode = ({ pos, end }: TextRange, object: Expression, name: string): Expression => ({
  type: 'member',
  pos,
  end,
  object,
  name,
});
export const opaqueNode = ({ pos, end }: TextRange, parts: readonly Expression[] = []): Expression => ({
  type: 'opaque',
  pos,
  end,
  parts,
});
export const callNode = ({ pos, end }: TextRange, callee: Expression, args: readonly Expression[]): Expression => ({
  type: 'call',
  pos,
  end,
  callee,
  args,
  named: [],
});
export const assignNode = (
  { pos, end }: TextRange,
  target: AssignmentTarget,
  value: Expression,
  declares?: 'block' | 'function',
): Expression => ({ type: 'assign', pos, end, target, value, declares });
