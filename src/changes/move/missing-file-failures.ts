// A hook that fails or refuses when one of the project's files is absent would do so in every other project.
import { listRefusals } from '../../claude/refusals.ts';
import type { Exit, FileUse, Output, PathLocation, ScriptFacts } from '../../scripts/facts.ts';
import { isWithin } from '../../system/paths.ts';
import { followsProject, isProjectFile, type MoveContext } from './context.ts';
import { at, type MoveObstacle } from './obstacles.ts';
import { hasCommonName, isInGitFolder } from './project-files.ts';

type Failure = Exit | Output;

const findErrors = ({ exits }: ScriptFacts): Failure[] =>
  exits.filter(({ code, isInSubshell }) => code !== undefined && code !== 0 && code !== 2 && !isInSubshell);

export function findFailuresWithoutFiles(
  context: MoveContext,
  facts: ScriptFacts,
  carried: ReadonlySet<string>,
): MoveObstacle[] {
  const staysBehind = (file: PathLocation) =>
    followsProject(file) &&
    !isInGitFolder(file) &&
    isProjectFile(context, file.path) &&
    ![...carried].some((path) => isWithin(file.path, path));

  // A project opts in to a hook by having a file or folder of the hook's own.
  const isOptIn = ({ present, missing }: Failure) =>
    present.some(
      (file) =>
        staysBehind(file) &&
        !file.isComputed &&
        !hasCommonName(file.path) &&
        !missing.some(({ path }) => path === file.path),
    );

  const judge = (failure: Failure, isRefusal: boolean): MoveObstacle[] => {
    if (isOptIn(failure)) return [];
    const cause = failure.guard?.missing.find(staysBehind);
    if (cause) return [{ kind: 'needs-project-file', path: cause.path, ...at(failure) }];
    // With other tests in between, the file may as well be an off switch or a list of exceptions.
    const earlier = isRefusal ? failure.missing.find(staysBehind) : undefined;
    return earlier ? [{ kind: 'refuses-without', path: earlier.path, ...at(failure) }] : [];
  };

  // A search of a folder that is not there finds nothing, which may be just what the hook refuses for.
  const isTestedFor = ({ path }: FileUse) =>
    facts.files.some((use) => use.access === 'probe' && staysBehind(use) && isWithin(use.path, path));
  const isOwnFolder = (use: FileUse) =>
    staysBehind(use) &&
    use.path !== context.before.projectDirectory &&
    !hasCommonName(use.path) &&
    context.inventory.files.kind(use.path) !== undefined;
  const mayFollowSearch = (refusal: Failure) =>
    refusal.guard?.kind === 'test' && !refusal.guard.isAboutInput && !isOptIn(refusal);
  const refusals = listRefusals(facts);
  const searches = refusals.some(mayFollowSearch)
    ? facts.files.filter((use) => use.access === 'list' && isOwnFolder(use) && !isTestedFor(use))
    : [];

  return [
    ...refusals.flatMap((refusal) => judge(refusal, true)),
    ...searches.map((use): MoveObstacle => ({ kind: 'refuses-without', path: use.path, ...at(use) })),
    ...findErrors(facts).flatMap((error) => judge(error, false)),
  ];
}
