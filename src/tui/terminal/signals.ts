import type { Screen } from './screen.ts';

const ENDINGS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 } as const;

/** Restores the terminal however the process ends or stops. Returns what Ctrl-Z does. */
export function followSignals(screen: Screen, repaint: () => void): () => void {
  process.on('exit', () => screen.leave());
  for (const [signal, number] of Object.entries(ENDINGS)) process.on(signal, () => process.exit(128 + number));
  process.stdin.on('end', () => process.exit(128 + ENDINGS.SIGHUP));
  process.stdout.on('resize', repaint);

  function suspend(): void {
    process.off('SIGTSTP', suspend);
    // The whole group stops, as it would if the terminal sent the signal; the call returns when it is continued.
    screen.lend(() => process.kill(0, 'SIGTSTP'));
    process.on('SIGTSTP', suspend);
    // A resize in the meantime was told only to the shell.
    process.kill(process.pid, 'SIGWINCH');
    repaint();
  }
  if (process.platform !== 'win32') process.on('SIGTSTP', suspend);
  return suspend;
}
