import { pathsOf } from '../../../base/host.ts';
import { userFolder } from '../../../claude/locations.ts';
import type { Inventory } from '../../../claude/model.ts';
import { atOffset, quoted, type Report, type Rule } from '../../finding.ts';

const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|ps1)$/;
const READS_HOOK_INPUT = /tool_input|hook_event_name|stop_hook_active/;
/** Each script is looked for in all the others, so a larger folder is left alone. */
const MAX_FILES = 100;

export const unregisteredScript: Rule = {
  code: 'unregistered-script',
  severities: ['hint'],
  summary: "A script in `.claude/hooks/` reads a hook's input, but no settings name it, so it never runs",
  check(inventory) {
    const { host, files } = inventory;
    const { join } = pathsOf(host);
    const [user, project] = [join(userFolder(host), 'hooks'), join(host.directory, '.claude', 'hooks')];
    const isUsers = files.kind(project) && files.realPath(user) === files.realPath(project);
    // A script of the user's may be named by the settings of any project, so only the project's can be judged.
    return isUsers ? [] : unregisteredIn(inventory, project);
  },
};

function unregisteredIn({ host, files, sources }: Inventory, folder: string): Report[] {
  const { join } = pathsOf(host);
  const names = files.list(folder).filter((name) => SCRIPT.test(name));
  if (names.length > MAX_FILES) return [];
  const settings = sources.flatMap(({ document, disabled }) => [document?.text, disabled?.document?.text]);
  const textOf = (name: string) => files.text(join(folder, name)) ?? '';
  return names.flatMap((name): Report[] => {
    const mentions = (text: string | undefined) => text?.includes(name.replace(SCRIPT, ''));
    if (settings.some(mentions) || !READS_HOOK_INPUT.test(textOf(name))) return [];
    if (names.some((other) => other !== name && mentions(textOf(other)))) return [];
    const message = `No settings name ${quoted(name)}, and Claude Code does not run a script just for being in this folder.`;
    const site = atOffset({ scope: 'project', path: join(folder, name) }, 0);
    return [
      { ...site, severity: 'hint', message, advice: 'Register it with `hookrack add`, or delete it.', hooks: [] },
    ];
  });
}
