import { Pager } from '../dialogs/pager.ts';
import { type Binding, KEY_TABLE } from '../key-table.ts';
import { type Context, keyLabel } from '../keys.ts';
import type { Session } from '../session.ts';
import { paragraph, stacked } from '../text/blocks.ts';
import { filled, type Line, span } from '../text/line.ts';

const KEY_COLUMN = 18;

/** The keys of the view at hand come first. */
export function showHelp(session: Session): void {
  const contexts: Context[] = [session.tab, 'view', 'movement', 'review', 'form', 'text', 'always'];
  const lines = (width: number) => stacked(contexts.map((context) => section(context, width)));
  session.open(new Pager(session, { title: 'Keys', lines }));
}

function section(context: Context, width: number): Line[] {
  const { title, bindings } = KEY_TABLE[context];
  const rows = Object.values<Binding>(bindings).flatMap(({ keys, help }) => {
    const lead = filled([span(`  ${keys.map(keyLabel).join(' ')}`, 'accent')], KEY_COLUMN);
    return paragraph(help, width, { lead });
  });
  return [[span(title, 'strong')], ...rows];
}
