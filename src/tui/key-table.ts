export type Binding = {
  readonly keys: readonly string[];
  readonly help: string;
  /** Its word in the footer, if it has a place there. The footer shows the first key. */
  readonly footer?: string;
};

const on = (keys: string, help: string, footer?: string): Binding => ({ keys: keys.split(' '), help, footer });

/** The views that have a tab, in order. Each has a section of the same name in the key table. */
export const TABS = ['hooks', 'problems', 'templates', 'files', 'history', 'activity', 'projects'] as const;

const TAB_KEYS = TABS.map((_, index) => index + 1).join(' ');

/** Every key of the UI. Handling, the footer, the help and docs/keys.md all come from here. */
export const KEY_TABLE = {
  hooks: {
    title: 'Hooks',
    bindings: {
      move: on('m', 'Move to another scope, with its scripts', 'move'),
      toggle: on('space', 'Switch off, or on again', 'on/off'),
      fix: on('f', 'Fix its problem', 'fix'),
      test: on('t', 'Run it as Claude Code would', 'test'),
      install: on('i', 'Install a template', 'install'),
      add: on('a', 'Add a hook of your own', 'add'),
      newScript: on('n', 'Write a new script for an event, from an example'),
      switchAll: on('S', 'Switch all hooks off here, for you only, or on again'),
      edit: on('e', 'Edit in a form', 'edit'),
      remove: on('d', 'Remove', 'remove'),
      explain: on('w', 'Ask what would fire for an event; runs nothing', 'what fires?'),
      testEvent: on('T', 'Run every hook that an event would fire'),
      testCases: on('C', "Run the project's test cases"),
      replay: on('p', 'Replay it on your past sessions'),
      copy: on('c', 'Copy to another scope', 'copy'),
      export: on('P', 'Export the marked hooks, or all, as a plugin', 'export'),
      mark: on('x', 'Mark, to move, copy, switch or remove several at once', 'mark'),
      markAll: on('X', 'Mark all that are shown, or none'),
      scope: on('s', 'Show one scope only; again for the next', 'scope'),
      open: on('o', 'Open its file in $EDITOR, at its line', 'open'),
      editJson: on('E', 'Edit all its fields as JSON in $EDITOR'),
    },
  },
  problems: {
    title: 'Problems',
    bindings: {
      fix: on('f', 'Fix this one in all its places; for a duplicate, choose the copy to keep', 'fix'),
      fixAll: on('F', 'Fix all that have one right answer', 'fix all'),
      accept: on('A', 'Accept it, with a reason; or take that back', 'accept'),
      edit: on('e', 'Edit the hook in a form', 'edit'),
      remove: on('d', 'Remove the hook', 'remove'),
      move: on('m', 'Move the hook, if that is the advice'),
      toggle: on('space', 'Switch the hook off or on, if that is the advice'),
      test: on('t', 'Test the hook, if that is the advice'),
      install: on('i', 'Install a template, if that is the advice'),
      add: on('a', 'Add a hook, if that is the advice'),
      open: on('o', 'Open the file in $EDITOR, at the line', 'open'),
      editJson: on('E', "Edit all the hook's fields as JSON in $EDITOR"),
    },
  },
  templates: {
    title: 'Templates',
    bindings: {
      install: on('i space', 'Install, update or change options', 'install'),
      test: on('t', 'Run it as Claude Code would', 'test'),
      replay: on('p', 'Replay it on your past sessions', 'replay'),
      script: on('s', 'Read its script', 'script'),
      uninstall: on('d', 'Uninstall', 'uninstall'),
    },
  },
  files: { title: 'Files', bindings: { open: on('o', 'Open in $EDITOR', 'open') } },
  history: {
    title: 'History',
    bindings: {
      undo: on('u', 'Undo the selected change', 'undo this'),
      recover: on('R', 'Finish or roll back an interrupted change', 'recover'),
    },
  },
  projects: {
    title: 'Projects',
    bindings: {
      move: on('m', 'Make one user hook of its equal copies', 'merge'),
      install: on('i', 'Install a template in every project', 'install'),
      import: on('I', 'Import hooks into every project, or update them', 'import'),
      uninstall: on('d', 'Uninstall a template from every project', 'uninstall'),
    },
  },
  activity: { title: 'Activity', bindings: { log: on('c', 'Show the command log', 'command log') } },
  log: { title: 'Command log', bindings: { runs: on('c', 'Back to the runs', 'runs') } },
  view: {
    title: 'Every view',
    bindings: {
      read: on('enter right l', 'Read the details', 'details'),
      back: on('escape left h', 'Back to the list; Esc then clears the filter, the marks and the scope', 'back'),
      undo: on('u', 'Undo the latest change', 'undo'),
      import: on('I', 'Import hooks from a file, a project or a plugin folder', 'import'),
      paste: on('paste', 'Import the hooks in the pasted text'),
      filter: on('/', 'Filter the list'),
      tab: on(TAB_KEYS, 'Go to a view'),
      cycle: on('tab shift-tab', 'Go to the next or previous view'),
      peek: on('J K', 'Scroll the details without leaving the list'),
      reload: on('r', 'Read the files again, where changes are not noticed (some network drives)'),
      help: on('?', 'Show the keys', 'help'),
      quit: on('q', 'Quit', 'quit'),
    },
  },
  movement: {
    title: 'Moving and scrolling',
    bindings: {
      down: on('down j', 'Down'),
      up: on('up k', 'Up'),
      pageDown: on('pagedown ctrl-d', 'A page down'),
      pageUp: on('pageup ctrl-u', 'A page up'),
      first: on('home g', 'To the top'),
      last: on('end G', 'To the end'),
    },
  },
  review: {
    title: 'A diff',
    bindings: {
      apply: on('y enter', 'Apply the change', 'apply'),
      showDiff: on('y enter', 'First scroll to the diff, if the notes hide it', 'show the diff'),
      answer: on('1 2 3 4 5 6 7 8 9', 'Tick or clear a numbered box'),
      cancel: on('escape n q', 'Go back and change nothing', 'cancel'),
    },
  },
  menu: {
    title: 'A menu',
    bindings: { choose: on('enter', 'Choose', 'choose'), cancel: on('escape q', 'Go back', 'cancel') },
  },
  pager: { title: 'A page of text', bindings: { close: on('escape enter q', 'Close', 'close') } },
  form: {
    title: 'A form',
    bindings: {
      submit: on('enter', 'Go on with these values', 'go on'),
      next: on('tab down', 'Next field', 'next field'),
      previous: on('shift-tab up', 'Previous field'),
      change: on('right left space', 'Change a choice; typing jumps to one, or filters a long list', 'change'),
      tick: on('space right left', 'Tick or clear a box', 'tick'),
      suggest: on('right', 'At the end of a text, take the next suggestion', 'suggest'),
      cancel: on('escape', 'Go back', 'cancel'),
    },
  },
  filter: {
    title: 'The filter',
    bindings: { keep: on('enter', 'Keep it', 'keep'), clear: on('escape', 'Clear it', 'clear') },
  },
  text: {
    title: 'Typing',
    bindings: {
      left: on('left', 'Back a character'),
      right: on('right', 'On a character'),
      start: on('home ctrl-a', 'To the start'),
      end: on('end ctrl-e', 'To the end'),
      backspace: on('backspace', 'Delete the character before the cursor'),
      delete: on('delete', 'Delete the character under the cursor'),
      deleteWord: on('ctrl-w', 'Delete the word before the cursor'),
      deleteStart: on('ctrl-u', 'Delete all before the cursor'),
    },
  },
  tooSmall: { title: 'While the window is too small', bindings: { quit: on('q ctrl-c', 'Quit; no other key acts') } },
  always: {
    title: 'At any time',
    bindings: {
      interrupt: on('ctrl-c', 'Quit'),
      suspend: on('ctrl-z', 'Suspend to the shell'),
      repaint: on('ctrl-l', 'Draw the screen again'),
    },
  },
} as const;
