// Turns Python's statements into the shared syntax tree.

import { memoizeParser } from '../analysis/parse-cache.ts';
import {
  assignNode,
  type Case,
  callNode,
  type Expression,
  type ImportNode,
  type Module,
  nameNode,
  opaqueNode,
  type Statement,
} from '../code/syntax.ts';
import { findExitOverride } from './exit-override.ts';
import { PythonExpressions } from './expressions.ts';
import { linkFallbackImports } from './fallback-imports.ts';
import { withRedirection } from './redirection.ts';
import { findSyntaxError } from './syntax-errors.ts';
import { ERROR, getBracketContents, type PythonNode, parseTree, splitNodes } from './tree.ts';

/** These say how a method gets its object, and wrap nothing. */
const METHOD_DECORATORS =
  /^(staticmethod|classmethod|property|(functools\.)?cached_property|\w+\.setter|(abc\.)?abstractmethod)$/;
const CLAUSE_KEYWORDS = new Set(['if', 'elif', 'else', 'try', 'except', 'finally', 'while', 'for']);

export const parsePython = memoizeParser((code): Module => {
  const { root, errorAt } = parseTree(code);
  return {
    body: new Statements(code).all(root.children),
    errorAt,
    syntaxError: findSyntaxError(code),
  };
});

/** A keyword, what follows it, and its block. */
type Clause = { readonly keyword: string; readonly head: PythonNode[]; body: Statement[] };

class Statements {
  readonly #expressions: PythonExpressions;

  constructor(code: string) {
    this.#expressions = new PythonExpressions(code);
  }

  all(nodes: readonly PythonNode[], isInClass = false): Statement[] {
    return nodes.flatMap((node) => this.#one(node, isInClass));
  }

  #body(node: PythonNode, isInClass = false): Statement[] {
    return this.all(node.children.findLast(({ name }) => name === 'Body')?.children ?? [], isInClass);
  }

  #one(node: PythonNode, isInClass: boolean): Statement | Statement[] {
    const { pos, end, children } = node;
    const expressions = this.#expressions;
    switch (node.name) {
      case 'StatementGroup':
        return this.all(children, isInClass);
      case 'ExpressionStatement':
        return expressions.sequence(children, node);
      case 'AssignStatement':
        return this.#assignment(node, isInClass);
      case 'UpdateStatement': {
        const target = expressions.one(children[0]);
        const operator = expressions.text(children[1] as PythonNode).slice(0, -1);
        return assignNode(
          node,
          target,
          expressions.operation(node, operator, target, expressions.sequence(children.slice(2), node)),
        );
      }
      case 'ReturnStatement':
        return {
          type: 'return',
          pos,
          end,
          value: children.length > 1 ? expressions.sequence(children.slice(1), node) : undefined,
        };
      case 'RaiseStatement': {
        const value = children[1] && expressions.one(children[1]);
        const isBareExit = value?.type === 'name' && value.name === 'SystemExit';
        return { type: 'throw', pos, end, value: isBareExit ? callNode(node, value, []) : value };
      }
      case 'AssertStatement':
        return {
          type: 'if',
          pos,
          end,
          test: expressions.one(children[1]),
          whenTrue: [],
          whenFalse: [{ type: 'throw', pos: children[3]?.pos ?? pos, end }],
        };
      case 'BreakStatement':
      case 'ContinueStatement':
        return { type: node.name === 'BreakStatement' ? 'break' : 'continue', pos, end };
      case 'YieldStatement':
      case ERROR:
        return expressions.one(node);
      case 'PrintStatement':
        return callNode(node, nameNode(node, 'print'), [expressions.one(children[1])]);
      case 'ScopeStatement':
        return {
          type: children[0]?.name === 'global' ? 'global' : 'nonlocal',
          pos,
          end,
          names: children.filter(({ name }) => name === 'VariableName').map((name) => expressions.text(name)),
        };
      case 'ImportStatement':
        return this.#import(node);
      case 'IfStatement':
        return this.#clauses(node).reduceRight(
          (whenFalse: Statement[], { keyword, head, body }): Statement[] =>
            keyword === 'else'
              ? body
              : [{ type: 'if', pos, end, test: expressions.one(head[0]), whenTrue: body, whenFalse }],
          [],
        );
      case 'WhileStatement':
      case 'ForStatement':
        return this.#loop(node);
      case 'TryStatement':
        return this.#try(node);
      case 'WithStatement':
        return this.#with(node);
      case 'MatchStatement':
        return this.#match(node);
      case 'FunctionDefinition':
      case 'ClassDefinition':
        return this.#definition(node, [], isInClass);
      case 'DecoratedStatement':
        return this.#definition(children.at(-1) as PythonNode, children.slice(0, -1), isInClass);
      default:
        return [];
    }
  }

  #assignment(node: PythonNode, isInClass: boolean): Statement[] {
    const sides = splitNodes(
      node.children.filter(({ name }) => name !== 'TypeDef'),
      'AssignOp',
    );
    // A bare `name: type` in a class declares a field.
    if (sides.length === 1)
      return isInClass ? [assignNode(node, this.#expressions.one(node.children[0]), opaqueNode(node))] : [];
    const value = this.#expressions.sequence(sides.pop() ?? [], node);
    return [
      sides.reduceRight((assigned, side) => assignNode(node, this.#expressions.target(side, node), assigned), value),
    ];
  }

  #clauses({ children }: PythonNode): Clause[] {
    const clauses: Clause[] = [];
    for (const child of children) {
      const open = clauses.at(-1);
      if (CLAUSE_KEYWORDS.has(child.name)) clauses.push({ keyword: child.name, head: [], body: [] });
      else if (open && child.name === 'Body') open.body = this.all(child.children);
      else open?.head.push(child);
    }
    return clauses;
  }

  #loop(node: PythonNode): Statement[] {
    const { pos, end } = node;
    const [{ keyword, head, body } = { keyword: '', head: [], body: [] }, otherwise] = this.#clauses(node);
    const start = head.findIndex(({ name }) => name === 'in');
    const loop: Statement =
      keyword === 'while'
        ? { type: 'while', pos, end, test: this.#expressions.one(head[0]), body }
        : {
            type: 'for',
            pos,
            end,
            target: this.#expressions.target(head.slice(0, start), node),
            iterable: this.#expressions.sequence(head.slice(start + 1), node),
            body,
          };
    return otherwise
      ? [loop, { type: 'if', pos, end, test: opaqueNode(node), whenTrue: otherwise.body, whenFalse: [] }]
      : [loop];
  }

  #try(node: PythonNode): Statement {
    const clauses = linkFallbackImports(this.#clauses(node));
    const getClauseBody = (keyword: string) => clauses.find((clause) => clause.keyword === keyword)?.body ?? [];
    const handlers = clauses
      .filter(({ keyword }) => keyword === 'except')
      .map(({ head, body }) =>
        head.at(-2)?.name === 'as'
          ? [assignNode(node, this.#expressions.one(head.at(-1)), opaqueNode(node)), ...body]
          : body,
      );
    return {
      type: 'try',
      pos: node.pos,
      end: node.end,
      body: getClauseBody('try'),
      handlers,
      otherwise: getClauseBody('else'),
      cleanup: getClauseBody('finally'),
      exitOverride: findExitOverride(node, (child) => this.#expressions.text(child)),
    };
  }

  #with(node: PythonNode): Statement[] {
    const items = splitNodes(
      node.children.filter(({ name }) => !['async', 'with', 'Body', '(', ')'].includes(name)),
      ',',
    );
    const entered = items.map(([value, , name]) =>
      name ? assignNode(name, this.#expressions.one(name), this.#expressions.one(value)) : this.#expressions.one(value),
    );
    const body = entered.reduceRight((inner, item) => withRedirection(item, inner), this.#body(node));
    const isSuppressing = items.some(
      ([value]) => value && /^(contextlib\.)?suppress\(/.test(this.#expressions.text(value)),
    );
    return isSuppressing
      ? [
          {
            type: 'try',
            pos: node.pos,
            end: node.end,
            body,
            handlers: [[]],
            otherwise: [],
            cleanup: [],
          },
        ]
      : body;
  }

  /** Any case may be taken, and the names in its pattern are parts of the subject. */
  #match(node: PythonNode): Statement[] {
    const { pos, end } = node;
    const subject = nameNode(node, '#subject');
    const capturesIn = (pattern: PythonNode): PythonNode[] =>
      pattern.name === 'VariableName'
        ? [pattern]
        : pattern.name === 'Guard' || pattern.name === 'Body' || pattern.name === 'AttributePattern'
          ? []
          : (pattern.name === 'ClassPattern' ? pattern.children.slice(1) : pattern.children).flatMap(capturesIn);
    const clauses = (node.children.at(-1)?.children ?? []).filter(({ name }) => name === 'MatchClause');
    const cases = clauses.map(
      (clause): Case => ({
        tests: [opaqueNode(clause, [subject])],
        body: [
          ...capturesIn(clause).map((name) => assignNode(name, this.#expressions.one(name), subject)),
          ...this.#body(clause),
          { type: 'break', pos, end },
        ],
      }),
    );
    return [
      assignNode(node, subject, this.#expressions.one(node.children[1])),
      { type: 'switch', pos, end, subject, cases },
    ];
  }

  #import(node: PythonNode): Statement[] {
    const { pos, end, children } = node;
    const text = (nodes: readonly PythonNode[]) => nodes.map((each) => this.#expressions.text(each)).join('');
    const keyword = children.findIndex(({ name }) => name === 'import');
    const from = text(children.slice(1, Math.max(keyword, 1)));
    const names = splitNodes(
      children.slice(keyword + 1).filter(({ name }) => name !== '(' && name !== ')'),
      ',',
    );
    return names.map((parts) => {
      const [name = '', alias] = splitNodes(parts, 'as').map(text);
      const source: ImportNode = {
        type: 'import',
        pos,
        end,
        module: from || name,
        take: from && name !== '*' ? { member: name } : from || alias ? 'module' : 'top',
      };
      if (name === '*') return { type: 'import-all', pos, end, source, isExport: false };
      return assignNode(node, nameNode(node, alias ?? name.split('.')[0] ?? name), source);
    });
  }

  #definition(node: PythonNode, decorators: readonly PythonNode[], isInClass: boolean): Statement {
    const { pos, end, children } = node;
    const expressions = this.#expressions;
    const marks = decorators.map((decorator) => expressions.text(decorator).slice(1).trim());
    const list = children.find(({ name }) => name === 'ParamList' || name === 'ArgList');
    const parameters =
      node.name === 'FunctionDefinition' && list ? expressions.parameters(getBracketContents(list)) : [];
    const [receiver] =
      isInClass && !marks.includes('staticmethod') && !parameters[0]?.collects ? parameters.splice(0, 1) : [];
    const defined: Expression =
      node.name === 'ClassDefinition'
        ? { type: 'class', pos, end, bases: expressions.arguments(list).args, body: this.#body(node, true) }
        : {
            type: 'function',
            pos,
            end,
            parameters,
            body: this.#body(node),
            receiverName: receiver?.target.type === 'name' ? receiver.target.name : undefined,
            isGetter: marks.some((mark) => mark.endsWith('property')),
            isDecorated: marks.length > 0,
          };
    const wrappers = decorators.filter((_, index) => !METHOD_DECORATORS.test(marks[index] ?? ''));
    const value = wrappers.reduceRight(
      (inner: Expression, decorator) => callNode(decorator, this.#decorator(decorator), [inner]),
      defined,
    );
    // A setter must not replace the getter of the same name.
    const setter = marks.find((mark) => mark.endsWith('.setter'));
    const name = setter
      ? nameNode(node, `#implicit ${setter}`)
      : expressions.one(children.find((child) => child.name === 'VariableName'));
    return assignNode(node, name, value);
  }

  #decorator(node: PythonNode): Expression {
    const [first = '', ...members] = node.children
      .filter(({ name }) => name === 'VariableName')
      .map((name) => this.#expressions.text(name));
    const callee = members.reduce(
      (object, name): Expression => ({ type: 'member', pos: node.pos, end: node.end, object, name }),
      nameNode(node, first),
    );
    const list = node.children.find(({ name }) => name === 'ArgList');
    return list ? { type: 'call', pos: node.pos, end: node.end, callee, ...this.#expressions.arguments(list) } : callee;
  }
}
