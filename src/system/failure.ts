/** `error.code` in JSON output. */
export type FailureCode =
  | 'already-undone'
  | 'ambiguous-finding'
  | 'ambiguous-id'
  | 'ambiguous-project'
  | 'bad-directory'
  | 'bad-encoding'
  | 'bad-option'
  | 'bad-payload'
  | 'bad-shape'
  | 'cannot-accept'
  | 'cannot-export'
  | 'cannot-move'
  | 'cannot-write'
  | 'declined'
  | 'disabled-file'
  | 'edit-mismatch'
  | 'editor'
  | 'failed'
  | 'file-changed'
  | 'file-exists'
  | 'file-ignored'
  | 'hookrack-file'
  | 'incomplete'
  | 'interrupted'
  | 'invalid-hook'
  | 'invalid-since'
  | 'journal-entry'
  | 'locked'
  | 'masked-value'
  | 'needs-confirmation'
  | 'needs-event'
  | 'no-hooks'
  | 'not-installed'
  | 'not-loaded'
  | 'not-runnable'
  | 'not-shareable'
  | 'nothing-to-recover'
  | 'nothing-to-undo'
  | 'other-origin'
  | 'read-only-scope'
  | 'receipts'
  | 'same-file'
  | 'syntax-error'
  | 'undo-conflict'
  | 'unknown-entry'
  | 'unknown-event'
  | 'unknown-finding'
  | 'unknown-id'
  | 'unknown-option'
  | 'unknown-template'
  | 'unreadable-file'
  | 'unreadable-log'
  | 'usage'
  | 'would-void-file'
  | 'wrong-event'
  | 'wrong-scope';

/** A problem that the person can act on. It is printed as a sentence, never as a stack. */
export class Failure extends Error {
  readonly code: FailureCode;
  /** A sentence on the flag that would help. The terminal UI has no flags, and leaves it out. */
  readonly flagAdvice: string | undefined;

  constructor(code: FailureCode, message: string, flagAdvice?: string) {
    super(message);
    this.code = code;
    this.flagAdvice = flagAdvice;
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has it open',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file size limit was reached',
  ELOOP: 'its symlinks form a loop',
  EISDIR: 'it is a directory',
  ENOTDIR: 'part of its path is a file, not a folder',
  ENOENT: 'it does not exist',
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Why something failed, in words that fit after "because". */
export function describeError(error: unknown): string {
  return CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}
