import { causeOf } from '../../base/failure.ts';
import type { Hook } from '../../claude/model.ts';
import { openInEditor } from '../../operations/editor.ts';
import { HandlerFile } from '../../operations/handler-file.ts';
import { Menu } from '../dialogs/menu.ts';
import { review } from '../dialogs/review.ts';
import type { Session } from '../session.ts';
import { bullet } from '../text/blocks.ts';

export function openAt(session: Session, { path, line }: { readonly path: string; readonly line?: number }): void {
  try {
    session.shell.screen.lend(() => openInEditor(session.host, path, line));
  } finally {
    session.reload();
  }
}

/** The edit is kept for as long as its menu is open, beneath the diff, so that a mistake loses nothing. */
export function editAsJson(session: Session, hook: Hook): void {
  const file = new HandlerFile(hook);
  let problem: string | undefined;

  function edit(): void {
    problem = undefined;
    try {
      openAt(session, file);
      const request = file.request();
      if (Object.keys(request.fields).length > 0) review(session, request);
      else session.close();
    } catch (error) {
      problem = causeOf(error);
    }
  }

  session.open(
    new Menu(session, {
      title: `Your edit of ${hook.id} is not saved`,
      intro: (width) => (problem ? bullet('✗', 'bad', problem, width) : []),
      choices: [{ label: 'Edit it again', staysOpen: true, choose: edit }, { label: 'Discard it' }],
      onClose: () => file.discard(),
    }),
  );
  edit();
}
