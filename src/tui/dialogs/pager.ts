import { type Bound, bind } from '../keys.ts';
import type { PaneContent } from '../pane.ts';
import { Scroll } from '../scroll.ts';
import type { Session } from '../session.ts';
import { type Line, span } from '../text/line.ts';
import type { Dialog } from './dialog.ts';

export type Page = {
  readonly title: string;
  readonly width?: number;
  lines(width: number): readonly Line[];
  onClose?(): void;
};

/** Text to read and scroll. */
export class Pager implements Dialog {
  readonly width: number;
  readonly #session: Session;
  readonly #page: Page;
  readonly #scroll = new Scroll();
  #laidOut: { readonly width: number; readonly lines: readonly Line[] } | undefined;

  constructor(session: Session, page: Page) {
    this.#session = session;
    this.#page = page;
    this.width = page.width ?? 100;
  }

  bindings(): Bound[] {
    return [...bind('pager', { close: () => this.#session.close() }), ...this.#scroll.bindings()];
  }

  content(width: number, height: number): PaneContent {
    if (this.#laidOut?.width !== width) this.#laidOut = { width, lines: this.#page.lines(width) };
    const window = this.#scroll.window(this.#laidOut.lines, height);
    return { title: [span(this.#page.title, 'heading')], caption: this.#scroll.caption(window), ...window };
  }

  refresh(): void {
    this.#laidOut = undefined;
  }

  dispose(): void {
    this.#page.onClose?.();
  }
}
