import type { Host } from '../base/host.ts';
import { watchInventory } from '../operations/watch.ts';
import { App } from './components/App.tsx';
import { Controller } from './controller.ts';
import { frameOf } from './frame.ts';
import { Canvas } from './ink/canvas.ts';
import { startYoga } from './ink/yoga.ts';
import { Session } from './session.ts';
import { listenToKeys } from './terminal/keyboard.ts';
import { Screen } from './terminal/screen.ts';
import { followSignals } from './terminal/signals.ts';

/** Runs the terminal UI until the person quits. */
export async function runUi(host: Host): Promise<void> {
  const screen = new Screen();
  const canvas = new Canvas(screen);
  let finish: { resolve(): void; reject(error: unknown): void };
  const finished = new Promise<void>((resolve, reject) => {
    finish = { resolve, reject };
  });
  let isFrameDue = false;
  let watched: { readonly inventory: Session['inventory']; stop(): void } | undefined;
  let isOver = false;

  function draw(): void {
    isFrameDue = false;
    if (isOver) return;
    try {
      canvas.draw(<App frame={frameOf(controller, screen.size)} />, finish.reject);
      followFiles();
    } catch (error) {
      finish.reject(error);
    }
  }

  /** After a frame, because drawing one looks at scripts, which are then followed too. */
  function followFiles(): void {
    const { inventory, readAt } = session;
    if (watched?.inventory === inventory) return;
    const stop = watchInventory(inventory, readAt, () => session.reload());
    watched?.stop();
    watched = { inventory, stop };
  }

  /** Keys that arrive together share one frame. */
  function changed(): void {
    if (!isFrameDue) setImmediate(draw);
    isFrameDue = true;
  }

  function repaint(): void {
    screen.forget();
    changed();
  }

  // The layout engine compiles on another thread while the settings are read.
  const yoga = startYoga();
  const session = new Session(host, {
    changed,
    repaint,
    screen,
    ...followSignals(screen, repaint),
    quit: () => finish.resolve(),
  });
  const controller = new Controller(session);
  // A hook that is being tested must not outlive the UI.
  process.prependListener('exit', () => session.closeAll());
  await yoga;

  try {
    screen.enter();
    draw();
    listenToKeys((key) => controller.press(key));
    await finished;
  } finally {
    isOver = true;
    session.closeAll();
    watched?.stop();
    screen.leave();
    process.stdin.pause();
  }
}
