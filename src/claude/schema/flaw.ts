export type KeyPath = readonly (string | number)[];

export type FlawKind =
  | 'setting'
  | 'parked-hooks'
  | 'hooks-not-object'
  | 'unknown-event'
  | 'event-not-list'
  | 'flat-group'
  | 'group-shape'
  | 'matcher-type'
  | 'handler-shape'
  | 'missing-type'
  | 'unknown-type'
  | 'missing-field'
  | 'field-type';

/** Something in a settings file that Claude Code rejects. */
export type Flaw = {
  /** What Claude Code drops: an event, a group, a handler or another setting. */
  readonly path: KeyPath;
  /** The most exact existing value to point at. */
  readonly at: KeyPath;
  /** What is lost: the whole file, all of its hooks, or only `path`. */
  readonly effect: 'file' | 'hooks' | 'entry';
  readonly kind: FlawKind;
  /** A lower-case clause. It never quotes a value, which could be secret. */
  readonly message: string;
};

/** A flaw whose effect is yet to be decided, since that depends on where it is. */
export type Fault = Omit<Flaw, 'effect'>;

/** A fault in the thing at `path`, or in the value that `inner` leads to from there. */
export const faultAt = (path: KeyPath, kind: FlawKind, message: string, ...inner: KeyPath): Fault => ({
  path,
  at: [...path, ...inner],
  kind,
  message,
});
