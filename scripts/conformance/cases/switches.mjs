import { API, http, PORT } from '../markers.mjs';
import { canary, dropIn, installed, LOCAL, MANAGED, PROJECT, repository, settings, USER } from '../parts.mjs';

const FILES = {
  user: USER,
  project: PROJECT,
  local: LOCAL,
  managed: MANAGED,
  dropIn: dropIn('a.json'),
  here: 'project/a/.claude/settings.local.json',
};
const plugins = installed(['mine', 'policy'].map((name) => ({ name, files: { 'hooks/hooks.json': hooksOf(name) } })));
const ENABLED = {
  user: { enabledPlugins: { 'mine@shop': true } },
  managed: { enabledPlugins: { 'policy@shop': true } },
};

function hooksOf(name) {
  return settings(['Stop', canary(name).hooks.Stop[0].hooks[0]], ['Stop', http(`http-${name}`)]);
}

/** Hooks in every scope, with `key` set as `values` says. */
function switched(key, values) {
  const files = Object.entries(FILES).map(([scope, file]) => [
    file,
    { ...hooksOf(scope), ...ENABLED[scope], [key]: values[scope] },
  ]);
  const below = 'here' in values && { setup: repository('project'), cwd: 'project/a' };
  return [`${key} ${JSON.stringify(values)}`, { files: { ...plugins, ...Object.fromEntries(files) }, ...below }];
}

const inManaged = (...values) => values.map((managed) => ({ managed }));
const SETTINGS = {
  disableAllHooks: [
    ...['user', 'project', 'local', 'dropIn'].map((scope) => ({ [scope]: true })),
    ...['project', 'local', 'managed'].map((scope) => ({ user: true, [scope]: false })),
    { user: false, project: true },
    { project: true, local: false },
    { managed: true, dropIn: false },
    { here: true, local: false },
    { here: false, local: true },
    { here: false, user: true },
    { user: 'true' },
    { user: true, managed: 'no' },
    ...inManaged(true, 'true', 5, null),
  ],
  allowManagedHooksOnly: [
    { user: true },
    { managed: true, dropIn: false },
    { managed: true, dropIn: null },
    { managed: 5, dropIn: false },
    ...inManaged(true, false, 5, 0, 'false', 'true', 'no', null),
  ],
  strictPluginOnlyCustomization: [
    { user: true },
    { managed: ['hooks'], dropIn: ['skills'] },
    { managed: ['hooks'], dropIn: false },
    { managed: true, dropIn: ['skills'] },
    ...inManaged(true, ['hooks'], ['skills'], ['hooks', 5], ['mine'], 'hooks', 5, null),
  ],
  allowedHttpHookUrls: [
    { user: [] },
    { project: [`${API}/mark/http-user`], local: ['*local'] },
    { user: [`${API}/*`], managed: [] },
    { user: [`${API}/*`], managed: [`${API}/mark/http-user`] },
    ...[
      ['*'],
      [API],
      [`${API}/`],
      ['http://127.0.0.1:*'],
      ['http://127.0.0.1/*'],
      ['http://*/mark/*'],
      ['http://*:8787/mark/*-user'],
      ['HTTP://127.0.0.1:8787/*'],
      [`${API}/MARK/*`],
      ['*://127.0.0.1:8787/*'],
      ['http://127.*'],
      ['127.0.0.1:8787/*'],
    ].map((user) => ({ user })),
    ...inManaged([], 'all'),
  ],
};

const byName = (pattern) => {
  const hooks = settings(['Stop', http('a', { url: `http://localhost:${PORT}/mark/a` })]);
  return [`a host name under ${pattern}`, { files: { [USER]: { ...hooks, allowedHttpHookUrls: [pattern] } } }];
};

/** A personal list that allows nothing, and a copy of a managed hook that differs by `fields`. */
function besidePolicy(fields, event = 'SessionEnd') {
  const own = settings([event, http('a', fields)]);
  const files = {
    [MANAGED]: settings(['SessionEnd', http('a'), 'logout']),
    [USER]: { ...own, allowedHttpHookUrls: [] },
  };
  return [`a copy of a managed request on ${event} with ${JSON.stringify(fields)}`, { files }];
}

export const SWITCHES = Object.fromEntries([
  ...Object.entries(SETTINGS).flatMap(([key, all]) => all.map((values) => switched(key, values))),
  ...[
    'http://*host/*',
    'http://LOCAL*:8787',
    'http://localhost',
    'https://*',
    'http://*:1/*',
    'http://localhost:87*/mark/*',
  ].map(byName),
  ...[{ timeout: 9 }, { headers: {} }, { headers: { A: 'b' } }, { allowedEnvVars: ['A'] }].map((fields) =>
    besidePolicy(fields),
  ),
  besidePolicy({}, 'Stop'),
]);
