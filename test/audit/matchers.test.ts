import { MATCHER_RULES } from '../../src/audit/rules/matchers/index.ts';
import { settings, USER } from '../support/sandbox.ts';
import { testRules } from './rule-table.ts';

/** One group, with a copy of the hook for each `if`. */
function withRules(event, matcher, rules = [undefined]) {
  return {
    hooks: { [event]: [{ matcher, hooks: rules.map((rule) => ({ type: 'command', command: 'echo a', if: rule })) }] },
  };
}

/** `to` is the matcher after the fix and `toRules` its `if` rules, where there is a fix. */
function on(matcher, { event = 'PostToolUse', rules, to, toRules, ...rest } = {}) {
  const fixed = (to ?? toRules) && { [USER]: withRules(event, to ?? matcher, toRules ?? rules) };
  const name = [event, matcher, ...(rules ?? [])].filter(Boolean).join(' ');
  return { name, files: { [USER]: withRules(event, matcher, rules) }, fixed, ...rest };
}
const when = (rule, { matcher, ...rest } = {}) => on(matcher, { rules: [rule], ...rest });

const linting = (...hooks) => ({
  hooks: {
    PostToolUse: [
      { hooks: hooks.map(([word, tool]) => ({ type: 'command', command: `echo ${word}`, if: `${tool}(*.ts)` })) },
    ],
  },
});

testRules(MATCHER_RULES, {
  'matcher-ignored': {
    fails: [on('Bash', { event: 'Stop' }), on('(', { event: 'UserPromptSubmit' })],
    passes: ['', '*', '.*'].map((matcher) => on(matcher, { event: 'Stop' })),
  },
  'matcher-expression': {
    fails: [
      on('tool == "Bash" && tool_input.command matches "git (a|b)"', { says: /never runs.*Write "Bash"/ }),
      on('tool == "Edit" || tool == "Write"', { says: /every time.*Write "Edit\|Write"/, withheld: 'narrower' }),
    ],
    passes: [on('^(?!Bash)')],
  },
  'matcher-negated': {
    fails: [
      on('!Edit', { severity: 'error', to: '^(?!(Edit)$)' }),
      on('!(Edit|Write)', { to: '^(?!(Edit|Write)$)' }),
      on('(?!Bash).*', { severity: 'warning', says: /write "\^\(\?!\(Bash\)\$\)"/, withheld: 'narrower' }),
      on('!compact', { event: 'SessionStart', to: '^(?!(compact)$)' }),
      on('!Edit|Write', { severity: 'warning' }),
      on('!Agent'),
    ],
    passes: [on('^(?!(Edit)$)'), on('(?<!Notebook)Edit')],
  },
  'matcher-mcp-prefix': {
    fails: [
      on('MCP__github__.*', { to: 'mcp__github__.*' }),
      on('Bash|Mcp__x__ping', { to: 'Bash|mcp__x__ping' }),
      on('mcp_github_.*', { says: /two underscores/ }),
      on('mcp_github_search'),
    ],
    passes: ['mcp_.*', 'mcp__my_MCP__.*', 'mcp__mcp_docs__.*', 'mcp__x__.*|mcp_x_.*'].map((matcher) => on(matcher)),
  },
  'matcher-is-rule': {
    fails: [
      on('Bash(git push*)', { severity: 'error', to: 'Bash', toRules: ['Bash(git push*)'] }),
      on('Edit(*.php)|Write(*.php)', { to: 'Edit|Write', toRules: ['Edit(*.php)', 'Write(*.php)'] }),
      on('Bash:git *', { to: 'Bash', toRules: ['Bash(git *)'] }),
      on('Bash:git status', { says: /set to "Bash\(git status \*\)"/ }),
      on('Bash(git commit)', { says: /no further arguments/ }),
      on('Bash(*)', { to: 'Bash' }),
      on('Write|Edit(*.py)'),
      on('Bash(git.*push)'),
      on('Read|Bash(git:*)', { severity: 'warning' }),
      on('Bash(git *)', { rules: ['Bash(rm *)'] }),
    ],
    passes: ['Web(Fetch|Search)', 'Bash(.*)', 'mcp__x__(a|b)', '^(?:Bash)$'].map((matcher) => on(matcher)),
  },
  'matcher-invalid-regex': {
    fails: [
      on('**', { to: '*' }),
      on('(?i)bash', { to: 'Bash' }),
      on('*.ts', { says: /"if"/ }),
      on('Bash('),
      on('*Edit'),
    ],
    passes: [on('mcp__*')],
  },
  'matcher-runaway': { fails: [on('(\\w+)+!')], passes: [on('^(Bash)+$')] },
  'matcher-wrong-case': {
    fails: [
      on('bash', { severity: 'error', says: /Write "Bash"/, to: 'Bash' }),
      on('Edit | write', { severity: 'warning', to: 'Edit | Write' }),
      on('^(edit|write)$', { severity: 'error', to: '^(Edit|Write)$' }),
      on('Startup', { event: 'SessionStart', to: 'startup' }),
      on('bash|mcp__x', { to: '^(Bash|mcp__x__.*)$' }),
    ],
    passes: [on('Bash|bash'), on('mcp__.*__write.*'), on('explore', { event: 'SubagentStart' })],
  },
  'matcher-mcp-server': {
    fails: [on('mcp__my-srv', { to: 'mcp__my-srv__.*' }), on('mcp__x__', { to: 'mcp__x__.*' })],
    passes: [on('mcp__x__ping'), on('mcp__x__.*')],
  },
  'matcher-retired-tool': {
    fails: [on('MultiEdit', { to: 'Edit' }), on('LS')],
    passes: [on('Edit|Write|MultiEdit'), on('Task')],
  },
  'matcher-never-matches': {
    fails: [
      on('Ｂａｓｈ', { severity: 'error' }),
      on('Edit Write', { to: 'Edit|Write' }),
      on('Edit;Write', { to: 'Edit|Write' }),
      on('!mcp__.*'),
      on('Bash.git', { severity: 'error', says: /"if"/ }),
      on('Bash.*push|Bash.*commit'),
      on('/Bash/', { to: 'Bash' }),
      on('.*\\.(ts|js)$'),
      on('start', { event: 'SessionStart', severity: 'error', says: /startup, resume/ }),
      on('auto|sometimes', { event: 'PreCompact', severity: 'warning' }),
    ],
    passes: [
      on('^Web.*Fetch$'),
      on('startup, resume', { event: 'SessionStart' }),
      on('.env|.envrc', { event: 'FileChanged' }),
    ],
  },
  'matcher-unknown-name': {
    fails: [
      on('Bsah', { severity: 'warning', says: /Did you mean Bash/ }),
      on('Bash.', { severity: 'warning', says: /Did you mean Bash/ }),
      on('Shell', { says: /Did you mean Bash/ }),
      on('Update', { says: /Did you mean Edit/ }),
      on('Teleport', { severity: 'hint' }),
      on('permission', { event: 'Notification', severity: 'warning', says: /permission_prompt/ }),
    ],
    passes: [on('reviewer', { event: 'SubagentStart' }), on('idle_prompt', { event: 'Notification' })],
  },
  'matcher-too-broad': {
    fails: [
      on('Edit.*', { severity: 'hint', says: /NotebookEdit/ }),
      on('(Edit|Write)', { says: /TodoWrite/ }),
      on('Bas.*|', { severity: 'warning' }),
    ],
    passes: ['^(Edit|Write)$', '.*Edit', 'Bash|', 'Bash|mcp__.*'].map((matcher) => on(matcher)),
  },
  'if-on-other-event': { fails: [when('Bash(git *)', { event: 'Stop' })], passes: [when('', { event: 'Stop' })] },
  'if-several-rules': {
    fails: [
      when('Bash(git *)|Bash(rm *)', { toRules: ['Bash(git *)', 'Bash(rm *)'] }),
      when('Bash, Read', { toRules: ['Bash', 'Read'] }),
      when('Write(*.{php,js})', { toRules: ['Write(*.php)', 'Write(*.js)'] }),
      when('Bash(git status *|git log *)', { toRules: ['Bash(git status *)', 'Bash(git log *)'] }),
      when('Bash(git {status,log} *)', { toRules: ['Bash(git status *)', 'Bash(git log *)'] }),
      when('Edit|Write(*.php)'),
      when('Bash(git *) && Bash(* push)'),
    ],
    passes: [when('Bash(find * -exec cp {} a,b *)'), when(`Bash(awk '{print a,b}' *)`)],
  },
  'if-invalid': {
    fails: [
      when('git *'),
      when('bash(git *)', { toRules: ['Bash(git *)'] }),
      when('Bash(git *', { toRules: ['Bash(git *)'] }),
    ],
    passes: [when('Bash(git push:*)')],
  },
  'if-literal-pattern': {
    fails: [
      ...['Bash(^git status.*)', 'Bash(git push.*)', 'Bash(git (status|log) *)', 'Read(.*\\.ts$)', 'Read(docs/.*)'].map(
        (rule) => when(rule, { says: /not a regex/ }),
      ),
      ...['Bash(curl * | sh)', 'Bash(npm *|yarn *)', 'Bash(cd * && make)'].map((rule) => when(rule, { says: /alone/ })),
    ],
    passes: [
      'Bash(mkfs.*)',
      'Bash(git add .*)',
      'Bash(grep "a|b" *)',
      'Bash(.*/x.sh)',
      'Read(.env.*)',
      'Read(~/.*)',
      'Read(**/.*)',
    ].map((rule) => when(rule)),
  },
  'if-outside-matcher': {
    fails: [when('Bash(git *)', { matcher: 'Edit|Write' })],
    passes: [
      when('Bash(git *)', { matcher: 'Bash' }),
      when('Bash(git *)', { matcher: 'bash', also: ['matcher-wrong-case'] }),
    ],
  },
  'if-without-twin': {
    fails: [
      when('Edit(*.php)', { matcher: 'Edit|Write', severity: 'warning', toRules: ['Edit(*.php)', 'Write(*.php)'] }),
      when('Edit(*.php)', { matcher: 'Edit', severity: 'hint' }),
      {
        name: "a rule for Write that is another hook's",
        files: { [USER]: linting(['lint', 'Edit'], ['other', 'Write']) },
        fixed: { [USER]: linting(['lint', 'Edit'], ['lint', 'Write'], ['other', 'Write']) },
      },
    ],
    passes: [
      when('Write(*.php)'),
      {
        name: 'a twin in another group',
        files: {
          [USER]: settings(
            ...['Edit', 'Write'].map((tool) => [
              'PostToolUse',
              { type: 'command', command: 'echo a', if: `${tool}(*.php)` },
              tool,
            ]),
          ),
        },
      },
    ],
  },
});
