import { stack, wrapText } from '../../present/blocks.ts';
import type { Layout } from '../../present/layout.ts';
import { fitLine, type Line, span } from '../../present/line.ts';
import { useSession } from '../hooks/use-session.ts';
import { KEY_TABLE } from '../key-table.ts';
import { type KeySection, labelKey, listBindings } from '../keys.ts';
import { Pager } from './Pager.tsx';

const COMMON_SECTIONS: readonly KeySection[] = ['view', 'movement', 'review', 'form', 'text', 'always'];

/** The keys of the current view come first. */
export function HelpDialog() {
  const { view } = useSession();
  const present = (layout: Layout) => stack([view, ...COMMON_SECTIONS].map((name) => presentSection(name, layout)));
  return <Pager title="Keys" present={present} />;
}

function presentSection(section: KeySection, layout: Layout): Line[] {
  const entries = listBindings(section).map(({ keys, help }) => ({
    label: `  ${keys.map(labelKey).join(' ')}  `,
    help,
  }));
  const width = Math.max(...entries.map(({ label }) => label.length));
  const rows = entries.flatMap(({ label, help }) =>
    wrapText(help, layout, { lead: fitLine([span(label, 'accent')], width) }),
  );
  return [[span(KEY_TABLE[section].title, 'strong')], ...rows];
}
