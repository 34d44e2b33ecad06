import { describeEvent } from '../../app/testing/preview.ts';
import { createPartialPayload, explain } from '../../claude/explain.ts';
import { presentBriefExplanations, presentExplanations } from '../../present/explanation.ts';
import { Pager } from '../dialogs/Pager.tsx';
import { useSession } from '../hooks/use-session.ts';
import { createEventField, listEventInputFields, readEventInput } from './common-fields.ts';
import { Form } from './Form.tsx';
import type { FormValues } from './field.ts';

const EMPTY_MEANS = 'any';

/** Says which hooks would fire while an event is being described. Enter shows the whole answer. */
export function ExplainForm({ event }: { readonly event?: string }) {
  const { host, inventory, openDialog } = useSession();
  const createPayload = ({ event = '', ...values }: FormValues) =>
    createPartialPayload(event, readEventInput(event, values, EMPTY_MEANS), host);
  const explainValues = (values: FormValues) => explain(inventory, values.event ?? '', createPayload(values));

  function showAll(values: FormValues): void {
    const title = describeEvent(values.event ?? '', createPayload(values));
    openDialog(
      <Pager title={title} present={(layout) => presentExplanations(inventory, explainValues(values), layout)} />,
    );
  }

  return (
    <Form
      title="What would fire?"
      listFields={(values) => [
        createEventField(event),
        ...listEventInputFields(values.event ?? '', values, EMPTY_MEANS),
      ]}
      presentFeedback={(values, layout) => presentBriefExplanations(inventory, explainValues(values), layout)}
      onSubmit={showAll}
    />
  );
}
