import { type Bound, bind } from '../keys.ts';
import type { PaneContent } from '../pane.ts';
import { clamped, movement, Scroll } from '../scroll.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../text/blocks.ts';
import { BLANK, filled, gap, inTone, type Line, span } from '../text/line.ts';
import type { Dialog } from './dialog.ts';

export type Choice = {
  readonly label: string;
  readonly meaning?: string;
  /** What would be lost. */
  readonly warnings?: readonly string[];
  readonly staysOpen?: boolean;
  choose?(): unknown;
};

export type MenuSpec = {
  readonly title: string;
  intro?(width: number): readonly Line[];
  readonly choices: readonly Choice[];
  onClose?(): void;
};

export class Menu implements Dialog {
  readonly width = 76;
  readonly #session: Session;
  readonly #spec: MenuSpec;
  readonly #scroll = new Scroll();
  #index = 0;

  constructor(session: Session, spec: MenuSpec) {
    this.#session = session;
    this.#spec = spec;
  }

  bindings(): Bound[] {
    const { choices } = this.#spec;
    const choose = () => {
      const choice = choices[this.#index];
      if (!choice?.staysOpen) this.#session.close();
      return choice?.choose?.();
    };
    const move = (rows: number) => {
      this.#index = clamped(this.#index + rows, 0, choices.length - 1);
    };
    return [...bind('menu', { choose, cancel: () => this.#session.close() }), ...movement(move, 5)];
  }

  content(width: number, height: number): PaneContent {
    const { title, intro, choices } = this.#spec;
    const lines = [...(intro?.(width) ?? [])];
    if (lines.length > 0) lines.push(BLANK);
    for (const [index, choice] of choices.entries()) {
      const first = lines.length;
      lines.push(...choiceLines(choice, index === this.#index, width));
      if (index === this.#index) this.#scroll.reveal(first, lines.length - 1, height);
    }
    return { title: [span(title, 'heading')], ...this.#scroll.window(lines, height) };
  }

  dispose(): void {
    this.#spec.onClose?.();
  }
}

function choiceLines({ label, meaning, warnings = [] }: Choice, isSelected: boolean, width: number): Line[] {
  const name = [span(isSelected ? '▸ ' : '  '), span(label, 'strong')];
  return [
    isSelected ? inTone(filled(name, width), 'selected') : name,
    ...(meaning ? paragraph(meaning, width, { lead: [gap(4)], maxLines: 3 }) : []),
    ...warnings.flatMap((warning) => paragraph(warning, width, { lead: [span('    ! ', 'warning')], tone: 'warning' })),
  ];
}
