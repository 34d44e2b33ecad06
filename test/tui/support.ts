import { terminal } from '../support/terminal.ts';

export const PING = 'home/.claude/hooks/ping.sh';
export const SCRIPT = '#!/bin/sh\necho pinged\n';

/** The UI, once its first frame is on the screen. */
export async function openUi(box, options = {}) {
  const ui = terminal(box, [], options);
  await ui.waitFor('hookrack');
  return ui;
}

export const selectedRow = (ui) => ui.lines().find((line) => line.startsWith('│▸'));

export const commandsIn = (box, file, event) =>
  (box.readJson(file).hooks?.[event] ?? []).flatMap((group) => group.hooks.map((hook) => hook.command));
