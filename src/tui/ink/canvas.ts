import { EventEmitter } from 'node:events';
import { type Instance, render } from 'ink';
import type { ReactNode } from 'react';
import type { Screen } from '../terminal/screen.ts';

/**
 * Ink lays frames out, and `Screen` writes them. Left to write by itself, Ink 6 clears the scrollback for a frame as
 * tall as the terminal, holds frames back, and draws none where CI is set. In debug mode it hands each over whole.
 */
export class Canvas {
  readonly #screen: Screen;
  readonly #stream = Object.assign(new EventEmitter(), { columns: 80, write: (frame: string) => this.#keep(frame) });
  #ink: Instance | undefined;
  #frame = '';

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  draw(tree: ReactNode, onCrash: (error: unknown) => void): void {
    this.#stream.columns = this.#screen.size.columns;
    if (this.#ink) this.#ink.rerender(tree);
    else {
      const stdout = this.#stream as unknown as NodeJS.WriteStream;
      this.#ink = render(tree, { stdout, debug: true, patchConsole: false, isScreenReaderEnabled: false });
      this.#ink.waitUntilExit().catch(onCrash);
    }
    this.#screen.show(this.#frame.split('\n'));
  }

  #keep(frame: string): void {
    this.#frame = frame;
  }
}
