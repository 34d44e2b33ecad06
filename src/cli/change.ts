import { isFirstSettingsChange } from '../activity/journal/history.ts';
import { commit, hasWork } from '../app/change.ts';
import {
  type Answers,
  answerOffer,
  type ChangeIntent,
  findNextStep,
  isAnswered,
  NO_ANSWERS,
  type Question,
} from '../app/change-flow.ts';
import { type Proposal, propose } from '../app/proposal.ts';
import { checkHooksStart } from '../app/start-check.ts';
import { isLeftOut } from '../changes/import/notes.ts';
import type { Plan } from '../changes/plan/plan.ts';
import { loadInventory } from '../claude/inventory.ts';
import type { Inventory } from '../claude/model.ts';
import { bullet, NOTE, paragraph } from '../present/blocks.ts';
import { presentDiff } from '../present/diff.ts';
import { BLANK, type Line, span } from '../present/line.ts';
import { describeFailure, joinWithCommands } from '../present/next-steps.ts';
import { describeUndo, isPickedUp, PICKUP_NOTICE, PLAN_CHANGED, presentRemarks } from '../present/plan.ts';
import { presentQuestion } from '../present/question.ts';
import { introduceSkip } from '../present/skips.ts';
import { Failure } from '../system/failure.ts';
import type { Host } from '../system/host.ts';
import type { CliSession, ExitCode } from './command.ts';
import { describeOffer, describeOverrides, describeSkipInFull, planToJson } from './json.ts';
import { layout, print, printJson, printToStderr } from './output.ts';
import { canAsk, choose, confirm } from './prompt.ts';

export type ChangeResult = {
  readonly plan: Plan;
  /** The journal entry, if anything was written. */
  readonly entry?: string;
};

/** Plans, asks, shows, applies and reports: the path of every command that writes. */
export async function runChange(session: CliSession, intent: ChangeIntent, inventory?: Inventory): Promise<ExitCode> {
  const { plan, entry } = await makeChange(session, intent, inventory);
  if (session.isJson) printJson({ ...planToJson(session.host, plan, entry), hook: plan.written });
  return plan.skipped.length > 0 ? 1 : 0;
}

/** The same, leaving JSON and the exit code to the caller. */
export async function makeChange(
  session: CliSession,
  intent: ChangeIntent,
  inventory = loadInventory(session.host),
): Promise<ChangeResult> {
  const proposal = canAsk(session) ? await askQuestions(inventory, intent) : proposeUnasked(inventory, intent);
  if (!proposal.plan) throw explainRefusal(proposal);
  const { host } = proposal.inventory;
  // With --json, stdout holds only the result, but a person who is asked must still see the diff.
  const show = (lines: readonly Line[]) => (session.isJson ? canAsk(session) && printToStderr(lines) : print(lines));
  let plan = canAsk(session) ? { ...proposal.plan, offers: [] } : proposal.plan;
  for (;;) {
    show(presentPlan(host, plan));
    if (!hasWork(plan) || session.isDryRun) {
      show([[span(hasWork(plan) ? 'Dry run: nothing was written.' : 'Nothing to change.')]]);
      return { plan };
    }
    await requireConsent(session);
    const outcome = await commit(host, proposal.request, plan, session.isYes);
    plan = outcome.plan;
    if (outcome.isApplied) {
      for (const problem of checkHooksStart(host, plan)) printToStderr(problem);
      show(presentResult(proposal, plan, outcome.entry));
      return { plan, entry: outcome.entry };
    }
    printToStderr(PLAN_CHANGED);
  }
}

/** When every named hook has to stay, the reasons are the message. */
function explainRefusal({ inventory, refusal, skipped }: Proposal & { readonly refusal: Failure }): Failure {
  if (skipped.length === 0) return refusal;
  const reasons = skipped.map(
    (skip) =>
      (isLeftOut(skip) ? introduceSkip(skip) : `${skip.name} (${skip.id}) stays where it is. `) +
      describeSkipInFull(inventory.host, skip),
  );
  return new Failure(refusal.code, [...new Set(reasons), ...describeOverrides(skipped)].join(' '));
}

function proposeUnasked(inventory: Inventory, intent: ChangeIntent): Proposal {
  if (intent.action === 'recover' && !intent.way) throw new Failure('usage', 'Choose one of --finish and --roll-back.');
  const proposal = propose(inventory, intent, []);
  const { refusal, offers } = proposal;
  if (!refusal || !offers[0] || proposal.skipped.length > 0) return proposal;
  throw new Failure(refusal.code, `${joinWithCommands(describeFailure(refusal))} ${describeOffer(offers[0])}`);
}

async function askQuestions(inventory: Inventory, intent: ChangeIntent): Promise<Proposal> {
  let answers = NO_ANSWERS;
  for (;;) {
    const step = findNextStep(inventory, intent, answers);
    if (step.kind !== 'review') {
      answers = await askQuestion(inventory, step);
      continue;
    }
    const { refusal, offers } = step.proposal;
    // After a refusal, the change can go on only if the override is accepted.
    const isOnlyWay = refusal !== undefined && step.proposal.skipped.length === 0;
    const offer = offers.find((offer) => (offer.isAskedUnprompted || isOnlyWay) && !isAnswered(answers, offer));
    if (!offer) return step.proposal;
    if (refusal) printToStderr(joinWithCommands(describeFailure(refusal)));
    const isAccepted = await confirm(offer.question);
    if (refusal && !isAccepted) throw new Failure(refusal.code, 'Nothing was changed.');
    answers = answerOffer(answers, offer, isAccepted);
  }
}

async function askQuestion(inventory: Inventory, question: Question): Promise<Answers> {
  const { title, presentIntro, choices } = presentQuestion(inventory, question);
  printToStderr(presentIntro(layout));
  if (question.kind !== 'skip') return (await choose(title, choices)).answers;
  const [no, yes] = question.options;
  return (await confirm(title)) ? yes.answers : no.answers;
}

async function requireConsent(session: CliSession): Promise<void> {
  if (session.isYes) return;
  if (!canAsk(session)) {
    const advice = 'Add --yes to apply this, or --dry-run to only look.';
    throw new Failure('needs-confirmation', `There is no terminal to ask on, so nothing was written. ${advice}`);
  }
  if (!(await confirm('Apply?'))) throw new Failure('declined', 'Nothing was changed.');
}

/** The remarks come last, so that they are next to the prompt however long the diff is. */
function presentPlan(host: Host, plan: Plan): Line[] {
  const diff = presentDiff(host, plan.changes, layout);
  return [
    ...(diff.length > 0 ? [[span(plan.title, 'strong')], BLANK, ...diff, BLANK] : []),
    ...presentRemarks(host, plan, layout),
    ...[...describeOverrides(plan.skipped), ...plan.offers.map(describeOffer)].flatMap((text) =>
      bullet(NOTE, text, layout),
    ),
  ];
}

function presentResult({ request, inventory }: Proposal, plan: Plan, entry: string | undefined): Line[] {
  if (!entry) return [[span('Nothing to change.')]];
  const needsNotice = request.action !== 'export' && isPickedUp(plan) && isFirstSettingsChange(inventory.host, entry);
  const newId = plan.written ? ` Its id is ${plan.written.id}.` : '';
  return [
    [span('Done.', 'good'), span(`${newId} ${describeUndo(plan, entry, layout)}`)],
    ...(needsNotice ? paragraph(PICKUP_NOTICE, layout) : []),
  ];
}
