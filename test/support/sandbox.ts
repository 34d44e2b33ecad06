import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const DIST = path.resolve(import.meta.dirname, '../../dist');
export const CLI = path.join(DIST, 'cli.cjs');

export const USER = 'home/.claude/settings.json';
export const PROJECT = 'project/.claude/settings.json';
export const LOCAL = 'project/.claude/settings.local.json';
export const MANAGED = 'managed/managed-settings.json';

/** Settings with one group for each `[event, handler or command, matcher]`. */
export function settings(...hooks) {
  const events = {};
  for (const [event, handler, matcher] of hooks) {
    events[event] ??= [];
    events[event].push({
      matcher,
      hooks: [typeof handler === 'string' ? { type: 'command', command: handler } : handler],
    });
  }
  return { hooks: events };
}

/**
 * A throwaway machine: `home/`, `managed/` and `project/` under one root, and an environment that holds nothing else.
 * A file's content is text, bytes or a JSON value; text that starts with `#!` is made executable.
 */
export function sandbox(files = {}, { prefix = 'hookrack-' } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), prefix)));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const at = (...names) => path.resolve(root, ...names);
  const env = {
    HOME: at('home'),
    HOOKRACK_MANAGED_DIR: at('managed'),
    PATH: [at('bin'), path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
  };

  function write(name, content) {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    if (typeof content === 'string' && content.startsWith('#!')) fs.chmodSync(at(name), 0o755);
  }

  /** Options are spawnSync's; `cwd` is relative to the root, and `env` adds to the sandbox's. */
  function spawn(program, args, { cwd = 'project', env: extra = {}, ...options } = {}) {
    const defaults = { encoding: 'utf8', timeout: 50_000, maxBuffer: 1 << 28 };
    return spawnSync(program, args, { ...defaults, cwd: at(cwd), env: { ...env, ...extra }, ...options });
  }

  const run = (args, options) => spawn(process.execPath, [CLI, ...args], options);
  const read = (name) => fs.readFileSync(at(name), 'utf8');

  /** Every file, link and folder with its mode and content, apart from hookrack's own state. */
  function snapshot() {
    const names = fs.readdirSync(root, { recursive: true }).filter((name) => !name.startsWith('home/.local'));
    return Object.fromEntries(names.sort().map((name) => [name, describe(at(name))]));
  }

  for (const folder of ['home', 'managed', 'project', 'bin']) fs.mkdirSync(at(folder));
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    root,
    env,
    at,
    write,
    read,
    readJson: (name) => JSON.parse(read(name)),
    exists: (name) => fs.existsSync(at(name)),
    spawn,
    /** Runs the built hookrack. */
    run,
    /** Runs the built hookrack with `--json` and parses what it prints. */
    json: (args, options) => JSON.parse(run([...args, '--json'], options).stdout),
    git: (args, options) => spawn('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], options),
    snapshot,
    /** For calling the source directly. */
    host: (directory = 'project', extra = {}) => ({
      home: env.HOME,
      directory: at(directory),
      platform: process.platform,
      env: { ...env, ...extra },
      templatesFolder: path.join(DIST, 'templates'),
    }),
  };
}

function describe(file) {
  const stats = fs.lstatSync(file);
  if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(file)}`;
  return `${stats.mode.toString(8)} ${stats.isFile() ? fs.readFileSync(file, 'latin1') : ''}`;
}
