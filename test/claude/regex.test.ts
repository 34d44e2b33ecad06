import vm from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.restoreAllMocks());

/** Tries a harmless pattern, which times out `timeouts` times after using `usedMs` of the processor each time. */
async function tryPattern({ timeouts, usedMs }) {
  // The module counts its timeouts.
  vi.resetModules();
  const { compileBoundedRegex } = await import('../../src/claude/regex.ts');
  let tries = 0;
  vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: usedMs * 1000, system: 0 });
  vi.spyOn(vm, 'runInContext').mockImplementation((_, context) => {
    if (++tries <= timeouts) throw new Error('Script execution timed out');
    return context.action();
  });
  return { results: compileBoundedRegex('^(Bash)+$')(['Bash', 'Edit']), tries };
}

test('a pattern that timed out while other processes ran is tried again', async () => {
  expect(await tryPattern({ timeouts: 2, usedMs: 0 })).toEqual({ results: [true, false], tries: 3 });
});

test('a pattern that used the time itself is given up at once', async () => {
  expect(await tryPattern({ timeouts: 1, usedMs: 100 })).toEqual({ results: undefined, tries: 1 });
});

test('a machine that stays busy does not make it try for ever', async () => {
  expect(await tryPattern({ timeouts: Infinity, usedMs: 0 })).toEqual({ results: undefined, tries: 3 });
});
