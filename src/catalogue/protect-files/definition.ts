import { quoteForShell } from '../../scripts/shell/quote.ts';
import { compilePattern, DEFAULT_PATHS, GROUPS, isGroupName, splitPaths } from '../../system/protected-paths.ts';
import { formatSuggestion } from '../../system/suggestions.ts';
import { joinWords } from '../../system/text.ts';
import type { Installation, Template, TemplateOptions, TestContext, TestSetup } from '../template.ts';
import { homeMade } from './home-made.ts';

/** A word with an @ and no slash or dot is probably a misspelt group. A folder such as `@types/` can be written with its slash. */
const LOOKS_LIKE_GROUP = /^!?@[a-z]+$/i;

function validateOptions({ paths = '' }: TemplateOptions): string | undefined {
  const items = splitPaths(paths);
  if (items.every((item) => item.startsWith('!'))) {
    return 'paths protects nothing. To keep the defaults, begin it with @defaults.';
  }
  for (const item of items.filter((each) => !isGroupName(each))) {
    if (item.startsWith('!') && isGroupName(item.slice(1)))
      return `To leave out ${item.slice(1)}, list the other groups.`;
    if (LOOKS_LIKE_GROUP.test(item)) {
      return `paths has no group ${item}.${formatSuggestion(item, [...Object.keys(GROUPS), '@defaults'])}`;
    }
    if (/\\\w/.test(item)) return `Write ${item} with forward slashes, which work on every system.`;
    try {
      compilePattern(item.replace(/^!/, ''), false);
    } catch {
      return `paths has unbalanced braces or a faulty [range]: ${item}`;
    }
  }
  return undefined;
}

function advice({ options }: Installation): string[] {
  const items = splitPaths(options.paths ?? '');
  const protectedItems = items.filter((item) => !item.startsWith('!'));
  const names = protectedItems.map((item) => (isGroupName(item) ? GROUPS[item].title : item));
  const hasGroup = items.some(isGroupName);
  return [
    `Claude will be able to read, but not change: ${joinWords(names)}.`,
    ...(hasGroup
      ? []
      : ['These replace the defaults. To protect .env files, lock files, keys and .git as well, add @defaults.']),
  ];
}

const GROUP_EXAMPLES = { '@env': '.env', '@locks': 'package-lock.json', '@keys': 'id_rsa', '@git': '.git/config' };

/** Shows it a command that would write to a file that the first item of `paths` protects. */
function testSetup({ options, hasOwnEvent }: TestContext): TestSetup {
  if (hasOwnEvent) return {};
  const first = splitPaths(options.paths ?? '').find((item) => !item.startsWith('!')) ?? '@env';
  const file = isGroupName(first) ? GROUP_EXAMPLES[first] : fillWildcards(first);
  return { eventInput: { command: `echo example > ${quoteForShell(file).replace(/^'~\//, "~/'")}` } };
}

const fillWildcards = (pattern: string): string =>
  pattern
    .replace(/^\//, '')
    .replace(/\{([^,}]*)[^}]*\}|\[(\w)[^\]]*\]/g, '$1$2')
    .replaceAll('**/', '')
    .replace(/\*+|(?<=\/)$/g, 'example')
    .replaceAll('?', 'x');

export const protectFiles: Template = {
  name: 'protect-files',
  summary: 'Stops Claude from changing .env files, lock files, keys, .git or any path you name',
  role: 'guard',
  suggestedScope: 'project',
  options: {
    paths: {
      description: 'Patterns as in .gitignore, with commas between, and groups. To add one: @defaults,migrations/**',
      default: DEFAULT_PATHS,
      kind: 'text',
    },
  },
  registrations: () => [
    // Without Git Bash, Windows takes a hook that cannot start for a block. A missing Node must not stop every edit.
    { event: 'PreToolUse', matcher: 'Edit|Write|NotebookEdit', fields: { onFailure: 'continue' } },
    { event: 'PreToolUse', matcher: 'Bash|Monitor' },
    { event: 'PreToolUse', matcher: 'PowerShell' },
  ],
  testSetup,
  homeMade,
  hasFrontScript: true,
  validateOptions,
  advice,
};
