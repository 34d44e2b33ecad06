import { command } from '../markers.mjs';
import { ENTRY_MISTAKES, FILE_MISTAKES, SETTING_MISTAKES } from '../mistakes.mjs';
import { bash, canary, dropIn, MANAGED, PROJECT, USER } from '../parts.mjs';

const calls = [bash('echo hi')];
const withEvent = (name, event, value) => ({ hooks: { ...canary(name).hooks, [event]: value } });
const each = (mistakes, prefix, filesOf) =>
  Object.entries(mistakes).map(([name, mistake]) => [`${prefix} ${name}`, { calls, files: filesOf(mistake) }]);
const inManaged = (content) => ({ files: { [USER]: canary('user'), [MANAGED]: content } });
const padding = (file) => `head -c 2100000 /dev/zero | tr '\\0' ' ' >> ${file}`;
const BAD_GUARD = { hooks: { PreToolUse: [command('flat')] } };

export const INVALID = {
  ...Object.fromEntries([
    ...each(ENTRY_MISTAKES, 'entry,', (mistake) => ({
      [USER]: withEvent('user', 'PostToolUse', mistake('lenient')),
      [PROJECT]: withEvent('project', 'PreToolUse', mistake('strict')),
      [MANAGED]: { model: 'sonnet', ...withEvent('managed', 'PreToolUse', mistake('policy')) },
    })),
    ...each(SETTING_MISTAKES, 'setting,', (mistake) => ({
      [USER]: canary('user'),
      [PROJECT]: canary('project', mistake),
    })),
    ...each(SETTING_MISTAKES, 'managed setting,', (mistake) => inManaged(canary('managed', mistake)).files),
    ...each(SETTING_MISTAKES, 'only managed setting,', (mistake) => inManaged(mistake).files),
    ...each(FILE_MISTAKES, 'file,', (mistake) => ({
      [USER]: canary('user'),
      [PROJECT]: mistake(JSON.stringify(canary('project'))),
    })),
    ...each(FILE_MISTAKES, 'managed file,', (mistake) => inManaged(mistake(JSON.stringify(canary('managed')))).files),
  ]),
  'unknown events': {
    files: { [USER]: { hooks: { ...canary('user').hooks, stop: canary('miscased').hooks.Stop, _comment: 'mine' } } },
  },
  'over 2 MiB': { files: { [USER]: canary('user'), [PROJECT]: canary('project') }, setup: padding(PROJECT) },
  'managed, only a bad guard': inManaged(BAD_GUARD),
  'managed, a bad guard and an unknown key': inManaged({ ...BAD_GUARD, mine: 1 }),
  'managed, a bad guard and a schema': inManaged({ ...BAD_GUARD, $schema: 'x' }),
  'managed, a bad guard and a bad setting': inManaged({ ...BAD_GUARD, model: 5 }),
  'managed, a bad guard and an empty object': inManaged({ ...BAD_GUARD, env: {} }),
  'managed, over 2 MiB': { ...inManaged({}), setup: padding(MANAGED) },
  'managed, unreadable': { ...inManaged({}), setup: `chmod 0 ${MANAGED}` },
  'managed, a dangling link': inManaged({ $link: 'gone' }),
  'managed, a folder': { files: { [USER]: canary('user') }, setup: `mkdir ${MANAGED}` },
  'drop-in, a folder': { files: { [USER]: canary('user') }, setup: `mkdir -p ${dropIn('a.json')}` },
  'managed, only a bad Stop': inManaged({ hooks: { Stop: [command('flat')] } }),
  'managed, only a bad guard, and a good drop-in': {
    files: { ...inManaged(BAD_GUARD).files, [dropIn('a.json')]: canary('drop-in') },
  },
  'drop-in, only a bad guard': { files: { ...inManaged(canary('managed')).files, [dropIn('a.json')]: BAD_GUARD } },
  'drop-in with a comment': { files: { ...inManaged(canary('managed')).files, [dropIn('a.json')]: '// mine\n{}' } },
};
