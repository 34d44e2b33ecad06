import type { Command } from '../command.ts';
import { add } from './add.ts';
import { audit } from './audit.ts';
import { completion } from './completion.ts';
import { edit } from './edit.ts';
import { explain } from './explain.ts';
import { history } from './history.ts';
import { install } from './install.ts';
import { list } from './list.ts';
import { log } from './log.ts';
import { copy, move } from './move.ts';
import { recover } from './recover.ts';
import { show } from './show.ts';
import { templates } from './templates.ts';
import { test } from './test.ts';
import { disable, enable, remove } from './toggle.ts';
import { undo } from './undo.ts';
import { uninstall } from './uninstall.ts';

/** In the order of the help text. */
export const COMMANDS: readonly Command[] = [
  list,
  show,
  audit,
  explain,
  test,
  templates,
  install,
  uninstall,
  move,
  copy,
  add,
  edit,
  disable,
  enable,
  remove,
  history,
  undo,
  recover,
  log,
  completion,
];
