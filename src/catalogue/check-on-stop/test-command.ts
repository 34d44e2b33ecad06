import path from 'node:path';
import { readIfPresent } from '../../system/direct-files.ts';
import { attempt } from '../../system/files.ts';
import { asString, isObject, type JsonObject } from '../../system/json.ts';

/** `bun test` would run Bun's own runner, and not the script. */
const PACKAGE_MANAGERS = [
  { name: 'pnpm', lockFiles: ['pnpm-lock.yaml'], command: 'pnpm test' },
  { name: 'yarn', lockFiles: ['yarn.lock'], command: 'yarn test' },
  { name: 'bun', lockFiles: ['bun.lock', 'bun.lockb'], command: 'bun run test' },
];

/** What `npm init` writes. */
const PLACEHOLDER_SCRIPT = 'no test specified';

/** Scripts that wait for changes even without a terminal, and the flag that makes each run once, if there is one. */
const WATCHERS: readonly { readonly script: RegExp; readonly flag?: string }[] = [
  { script: /\b(?:react-scripts|craco|react-app-rewired) test\b[^&|;]*$/, flag: '--watchAll=false' },
  { script: /\bng test\b[^&|;]*$/, flag: '--watch=false' },
  { script: /\s--watch(?:All)?(?![\w=-])|\bvitest (?:watch|dev)\b/ },
];
const RUNS_ONCE = /\bCI=|--no-watch|--watch(?:All)?[= ]false/;

/** Undefined if the script would never end. */
function avoidWatching(command: string, script: string): string | undefined {
  const watcher = !RUNS_ONCE.test(script) && WATCHERS.find((each) => each.script.test(script));
  if (!watcher) return command;
  // Only npm takes the flags for itself.
  return watcher.flag && `${command}${command === 'npm test' ? ' --' : ''} ${watcher.flag}`;
}

/** The command that runs a project's tests: a script that the project defines, or else its language's own. */
export function findTestCommand(folder: string): string | undefined {
  const read = (name: string) => attempt(() => readIfPresent(path.join(folder, name)));
  const has = (name: string) => read(name) !== undefined;

  const manifest = parseObject(read('package.json'));
  const script = isObject(manifest.scripts) ? asString(manifest.scripts.test) : undefined;
  if (script && !script.includes(PLACEHOLDER_SCRIPT)) {
    const declared = asString(manifest.packageManager)?.split('@')[0];
    const manager = PACKAGE_MANAGERS.find(({ name, lockFiles }) =>
      declared ? name === declared : lockFiles.some(has),
    );
    return avoidWatching(manager?.command ?? 'npm test', script);
  }
  const { scripts } = parseObject(read('composer.json'));
  if (isObject(scripts) && scripts.test) return 'composer test';
  if (/^test *:(?!=)/m.test(read('Makefile') ?? '')) return 'make test';
  if (has('Cargo.toml')) return 'cargo test';
  if (has('go.mod')) return 'go test ./...';
  if (!has('pytest.ini') && !read('pyproject.toml')?.includes('[tool.pytest')) return undefined;
  if (has('uv.lock')) return 'uv run pytest';
  if (has('poetry.lock')) return 'poetry run pytest';
  // A hook does not get the virtual environment that a shell has activated since.
  return ['.venv/bin/pytest', 'venv/bin/pytest'].find(has) ?? 'pytest';
}

function parseObject(text = ''): JsonObject {
  const value = attempt((): unknown => JSON.parse(text));
  return isObject(value) ? value : {};
}
