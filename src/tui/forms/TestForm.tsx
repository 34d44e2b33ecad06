import { prepareEventTest } from '../../app/testing/event-test.ts';
import { type HookTest, prepareHookTest } from '../../app/testing/hook-test.ts';
import type { TestSubjects } from '../../app/testing/subject.ts';
import { truncateName } from '../../catalogue/name.ts';
import { paragraph, stack } from '../../present/blocks.ts';
import type { Layout } from '../../present/layout.ts';
import type { Line } from '../../present/line.ts';
import { presentEventPreview } from '../../present/testing/event-test.ts';
import { presentTestPreview } from '../../present/testing/hook-test.ts';
import { Consent } from '../dialogs/Consent.tsx';
import { Pager } from '../dialogs/Pager.tsx';
import { EventTestRun, HookTestRun } from '../dialogs/TestRun.tsx';
import { useSession } from '../hooks/use-session.ts';
import { createEventField, listEventInputFields, readEventInput } from './common-fields.ts';
import { Form } from './Form.tsx';
import type { FormValues } from './field.ts';

type Props = {
  readonly subjects: TestSubjects;
  /** The test with nothing filled in. The caller prepares it, as that can be refused. */
  readonly defaultTest: HookTest;
};

const SAMPLE = 'a sample';

export function HookTestForm({ subjects, defaultTest: { subject, causesWhenUnseen } }: Props) {
  const { inventory, openDialog } = useSession();
  const { event, name } = subject;
  const title = `Test ${truncateName(name)}`;
  const isSelfTest = causesWhenUnseen !== undefined;
  const prepare = (values: FormValues) => prepareHookTest(inventory, subjects, readEventInput(event, values, SAMPLE));

  function presentFeedback(values: FormValues, layout: Layout): Line[] {
    const test = prepare(values);
    const next = test.run ? 'Enter runs it.' : 'Only Claude Code can run it. This is what it would be given.';
    return stack([paragraph(next, layout, { tone: 'accent' }), presentTestPreview(test, layout)]);
  }

  function submit(values: FormValues): void {
    const test = prepare(values);
    const preview = <Pager title={title} present={(layout) => presentTestPreview(test, layout)} />;
    openDialog(
      <Consent reason={test.consent} subjects={[test.subject]}>
        {test.run ? <HookTestRun title={title} test={test} /> : preview}
      </Consent>,
    );
  }

  return (
    <Form
      title={title}
      listFields={(values) => (isSelfTest ? [] : listEventInputFields(event, values, SAMPLE))}
      presentFeedback={presentFeedback}
      onSubmit={submit}
      runsOnSubmit
    />
  );
}

/** Runs every hook that an event would fire. */
export function EventTestForm({ event: initial }: { readonly event?: string }) {
  const { inventory, openDialog } = useSession();
  const prepare = ({ event = '', ...values }: FormValues) =>
    prepareEventTest(inventory, event, readEventInput(event, values, SAMPLE));

  const presentFeedback = (values: FormValues, layout: Layout) =>
    stack([
      paragraph('Enter runs them together.', layout, { tone: 'accent' }),
      presentEventPreview(prepare(values), layout),
    ]);

  function submit(values: FormValues): void {
    const test = prepare(values);
    openDialog(
      <Consent reason={test.consent} subjects={test.subjects}>
        <EventTestRun test={test} />
      </Consent>,
    );
  }

  return (
    <Form
      title="Test an event"
      listFields={(values) => [createEventField(initial), ...listEventInputFields(values.event ?? '', values, SAMPLE)]}
      presentFeedback={presentFeedback}
      onSubmit={submit}
      runsOnSubmit
    />
  );
}
