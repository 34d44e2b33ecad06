import { Menu } from '../dialogs/menu.ts';
import { review } from '../dialogs/review.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../text/blocks.ts';

export function offerRecovery(session: Session): void {
  const text = `Change ${session.interrupted} was interrupted and may be half made. To decide later, press R in History.`;
  const choices = [
    { label: 'Finish', meaning: 'Make the rest of the change', way: 'finish' } as const,
    { label: 'Roll back', meaning: 'Take back the part that was made', way: 'roll-back' } as const,
  ].map(({ way, ...choice }) => ({
    ...choice,
    staysOpen: true,
    choose: () => review(session, { action: 'recover', way }),
  }));
  session.open(
    new Menu(session, { title: 'An interrupted change', intro: (width) => paragraph(text, width), choices }),
  );
}
