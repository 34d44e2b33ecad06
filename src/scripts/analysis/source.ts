import type { Site, Spelling } from '../facts.ts';

const MAX_COMMENT_LENGTH = 120;

type Options = {
  /** For code inside other text, the line on which it starts. */
  readonly firstLine?: number;
  /** Set for the code after `bash -c`. */
  readonly within?: Spelling['within'];
  /** Set for code that was put together by other code, and so has no place in a file. */
  readonly isDerived?: boolean;
};

/** Those after the first. */
function findLineStarts(text: string): number[] {
  const starts: number[] = [];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

/** A text that is being analysed: a script, a hook's command, or code inside either. */
export class ScriptSource {
  readonly text: string;
  readonly file: string | undefined;
  readonly #options: Options;
  #lineStarts: number[] | undefined;

  constructor(text: string, file: string | undefined, options: Options = {}) {
    this.text = text;
    this.file = file;
    this.#options = options;
  }

  site(offset: number): Site {
    this.#lineStarts ??= findLineStarts(this.text);
    let low = 0;
    let high = this.#lineStarts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return { file: this.file, line: (this.#options.firstLine ?? 1) + low };
  }

  /** The comment at the end of this line, or on the line above. */
  findComment(offset: number): string | undefined {
    const start = this.text.lastIndexOf('\n', offset - 1) + 1;
    const above = this.text.slice(this.text.lastIndexOf('\n', start - 2) + 1, start);
    const rest = this.text.slice(offset, offset + MAX_COMMENT_LENGTH);
    const comment = /^[^\n]*?\s(?:#|\/\/) (.*)/.exec(rest) ?? /^\s*(?:#|\/\/) (.*)/.exec(above);
    return comment?.[1]?.slice(0, MAX_COMMENT_LENGTH);
  }

  /** Undefined if the span cannot be replaced. */
  spelling(pos: number, end: number, form: Spelling['form']): Spelling | undefined {
    return this.#options.isDerived ? undefined : { file: this.file, pos, end, form, within: this.#options.within };
  }
}
