import { paragraph } from '../text/blocks.ts';
import { type Line, span } from '../text/line.ts';
import { TextInput } from '../text-input.ts';

export type Option = { readonly value: string; readonly meaning?: string };

export type Field = {
  readonly name: string;
  readonly label?: string;
  readonly help?: string;
  readonly initial?: string;
  /** Shown while it is empty. */
  readonly placeholder?: string;
  /** With these, it takes one of them; without, any text. */
  readonly options?: readonly Option[];
  /** Offered for the word that is being typed. */
  readonly suggestions?: readonly string[];
};

export const optionsOf = (values: readonly string[]): Option[] => values.map((value) => ({ value }));

export const BOOLEAN = optionsOf(['true', 'false']);

/** Up to this many options are shown side by side. */
const FEW = 5;

/** What has been entered in one field. */
export class Entry {
  readonly input = new TextInput();
  /** Until it is, the field follows its initial value. */
  isTouched = false;
  /** What was typed to jump to an option, or before suggestions were taken. */
  #typed: string | undefined;

  valueFor({ initial, options }: Field): string {
    const isOffered = options?.some(({ value }) => value === this.input.value) ?? true;
    if (!this.isTouched || !isOffered) this.input.value = initial ?? options?.[0]?.value ?? '';
    return this.input.value;
  }

  /** Forgets the letters typed for a jump or a suggestion. */
  settle(): void {
    this.#typed = undefined;
  }

  type({ options }: Field, text: string): void {
    if (!options) {
      this.settle();
      this.input.type(text);
      return;
    }
    const starting = (start: string) =>
      options.find(({ value }) => value.toLowerCase().startsWith(start.toLowerCase()));
    const longer = (this.#typed ?? '') + text;
    this.#typed = starting(longer) ? longer : text;
    this.input.value = starting(this.#typed)?.value ?? this.input.value;
  }

  step({ options = [] }: Field, by: number): void {
    const index = options.findIndex(({ value }) => value === this.input.value);
    this.input.value = options.at((index + by) % options.length)?.value ?? '';
    this.settle();
  }

  /** Those that start with the word being typed, in any case. Words are divided by `|`. */
  suggestions({ suggestions = [] }: Field): string[] {
    const word = (this.#typed ?? this.input.value).split('|').at(-1)?.toLowerCase() ?? '';
    return suggestions.filter((suggestion) => suggestion.toLowerCase().startsWith(word));
  }

  takeSuggestion(field: Field): void {
    this.#typed ??= this.input.value;
    const offered = this.suggestions(field);
    const words = this.input.value.split('|');
    const next = offered[(offered.indexOf(words.pop() ?? '') + 1) % offered.length];
    this.input.value = [...words, next].join('|');
  }

  line({ options, placeholder = '' }: Field, width: number, isFocused: boolean): Line {
    const { value } = this.input;
    const tone = isFocused ? 'selected' : 'plain';
    if (!options) {
      const text = isFocused ? this.input.line(width) : [span(value)];
      return value === '' ? [...text, span(placeholder, 'muted')] : text;
    }
    const isRoomy = options.length <= FEW && options.reduce((sum, option) => sum + option.value.length + 4, 0) <= width;
    if (!isRoomy) return [span('‹ ', 'muted'), span(value, tone), span(' ›', 'muted')];
    return options.flatMap((option) => [
      option.value === value ? span(`● ${value}`, tone) : span(`○ ${option.value}`, 'muted'),
      span('  '),
    ]);
  }

  /** What to know about the field while it has the cursor. */
  help(field: Field, width: number): Line[] {
    const { help, options = [] } = field;
    const explained = options.filter(
      ({ value, meaning }) => meaning && (options.length <= FEW || value === this.input.value),
    );
    const column = Math.max(...explained.map(({ value }) => value.length)) + 2;
    const offered = this.suggestions(field).join('  ');
    return [
      ...explained.flatMap(({ value, meaning = '' }) => {
        const isChosen = value === this.input.value;
        const lead = [span(value.padEnd(column), isChosen ? 'strong' : 'muted')];
        return paragraph(meaning, width, { lead, tone: isChosen ? 'plain' : 'muted' });
      }),
      ...(help ? paragraph(help, width, { maxLines: 3 }) : []),
      ...(offered ? paragraph(offered, width, { lead: [span('→ ', 'heading')], tone: 'accent', maxLines: 2 }) : []),
    ];
  }
}
