import { audit } from '../audit/audit.ts';
import { review } from './dialogs/review.ts';
import { showHelp } from './flows/help.ts';
import { offerRecovery } from './flows/recover.ts';
import { type Bound, bind, type Layer } from './keys.ts';
import type { Session, Tab } from './session.ts';
import type { Key } from './terminal/keyboard.ts';
import { Browser } from './views/browser.ts';
import { filesView } from './views/files.ts';
import { historyView } from './views/history.ts';
import { hooksView } from './views/hooks.ts';
import { logView } from './views/log.ts';
import { problemsView } from './views/problems.ts';
import { templatesView } from './views/templates.ts';

/** The command log shares the place of the history. */
export const TABS: readonly Tab[] = ['hooks', 'problems', 'templates', 'files', 'history'];

type AnyBrowser = Pick<Browser<unknown>, keyof Browser<unknown>>;

/** Sends each key to whatever has the keyboard. */
export class Controller {
  readonly session: Session;
  readonly #browsers: Readonly<Record<Tab, AnyBrowser>>;
  /** Keys wait here while a change is being written. */
  readonly #waiting: Key[] = [];
  #isBusy = false;
  #hasQuit = false;

  constructor(session: Session) {
    this.session = session;
    this.#browsers = {
      hooks: new Browser(hooksView(session)),
      problems: new Browser(problemsView(session)),
      templates: new Browser(templatesView(session)),
      files: new Browser(filesView(session)),
      history: new Browser(historyView(session)),
      log: new Browser(logView(session)),
    };
    if (session.interrupted) offerRecovery(session);
    else if (session.inventory.hooks.length === 0 && audit(session.inventory).length === 0) {
      session.tab = 'templates';
      session.notice = { kind: 'info', text: 'No hooks here yet. Choose a template and press i to install it.' };
    }
  }

  get browser(): AnyBrowser {
    return this.#browsers[this.session.tab];
  }

  get tabIndex(): number {
    return TABS.indexOf(this.session.tab === 'log' ? 'history' : this.session.tab);
  }

  bindings(): Bound[] {
    const { shell } = this.session;
    const suspend = this.session.host.platform === 'win32' ? 'Windows cannot suspend a program.' : shell.suspend;
    return [
      ...bind('always', { interrupt: () => this.#quit(), suspend, repaint: shell.repaint }),
      ...this.#layer.bindings(),
    ];
  }

  async press(key: Key): Promise<void> {
    if (this.#isBusy && key.name === 'ctrl-c') return this.#quit();
    this.#waiting.push(key);
    if (this.#isBusy) return;
    this.#isBusy = true;
    for (let next = this.#waiting.shift(); next && !this.#hasQuit; next = this.#waiting.shift()) {
      try {
        const result = this.#handle(next);
        this.session.shell.changed();
        if (result instanceof Promise) await result.finally(this.session.shell.changed);
      } catch (error) {
        this.session.fail(error);
      }
    }
    this.#isBusy = false;
  }

  #quit(): void {
    this.#hasQuit = true;
    this.session.shell.quit();
  }

  #handle({ name, text }: Key): unknown {
    this.session.pressed();
    if (text !== undefined && this.#layer.type?.(text)) return;
    const action = this.bindings().find(({ keys }) => keys.includes(name))?.action;
    if (typeof action !== 'string') return action?.(name);
    this.session.notice = { kind: 'refused', text: action };
  }

  get #layer(): Layer {
    return this.session.dialogs.at(-1) ?? this.browser.filterLayer() ?? { bindings: () => this.#viewBindings() };
  }

  #viewBindings(): Bound[] {
    const { session, browser } = this;
    const goTo = (index: number) => {
      session.tab = TABS.at(index % TABS.length) ?? session.tab;
    };
    const common = bind('view', {
      ...browser.actions(),
      undo: () => review(session, { action: 'undo' }),
      tab: (key) => goTo(Number(key) - 1),
      cycle: (key) => goTo(this.tabIndex + (key === 'tab' ? 1 : -1)),
      reload: () => session.reload(),
      help: () => showHelp(session),
      quit: () => this.#quit(),
    });
    return [...browser.bindings(), ...common, ...browser.refusals(session.tab)];
  }
}
