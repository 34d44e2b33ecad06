import { toCommandLine } from '../behaviour.ts';
import type { HomeMadeTest } from '../template.ts';

const TASK_RUNNERS =
  'npm|pnpm|yarn|bun|deno|composer|make|just|cargo|go|dotnet|mix|swift|flutter|mvn|gradle|rake|rails';
const RUNS_TASK = new RegExp(
  String.raw`^(${TASK_RUNNERS}|(php )?artisan)( run| -\S+)* (test|check|type-?check|verify|clippy|vet)\b`,
);
const RUNS_CHECKER = /^(python3? -m )?(pytest|vitest|jest|mocha|phpunit|pest|rspec|tsc|mypy|pyright|phpstan)\b/;
/** These are scripts of the project, so they are followed and not listed as programs. */
const BUILD_WRAPPER = /\b(gradlew|mvnw)$/;

export const homeMade: HomeMadeTest = {
  events: ['Stop'],
  resembles: ({ facts }) =>
    facts.starts.map(toCommandLine).some((line) => RUNS_TASK.test(line) || RUNS_CHECKER.test(line)) ||
    facts.files.some(({ access, path }) => access === 'run' && BUILD_WRAPPER.test(path)),
  // Such a hook may run its tests on every turn, and the template does so only after a change.
  compare: ({ programs }) => (programs.filter(({ args }) => args[0] !== '-m').length > 1 ? 'does-more' : 'unsure'),
};
