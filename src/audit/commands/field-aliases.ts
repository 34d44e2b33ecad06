// Wrong names that scripts use for the event's fields, and the right ones.

/** For each field, the wrong names, in lower case and without underscores. */
const WRONG_NAMES: Readonly<Record<string, string>> = {
  tool_response: 'toolresult tooloutput result response output',
  tool_input: 'parameters params toolparams toolparameters toolargs toolarguments arguments args input inputs',
  tool_name: 'tool name',
  'tool_input.command': 'command',
  'tool_input.file_path': 'filepath path file',
  prompt: 'userprompt usermessage userinput message input text query content',
  hook_event_name: 'event eventname eventtype hookevent hooktype hookname',
  transcript_path: 'transcript transcriptfile conversation messages',
  last_assistant_message:
    'assistantmessage assistantresponse lastmessage summary response message output agentoutput result',
  cwd: 'workingdirectory workingdir projectdir projectroot',
  agent_type: 'subagenttype agentname subagentname',
  notification_type: 'type',
  error: 'toolerror errormessage toolresponse',
};

const normalize = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** The field among those that the event has which a script means by `name`. */
export function findRightField(name: string, fields: ReadonlySet<string>): string | undefined {
  const wrong = normalize(name);
  const respelled = [...fields].find((field) => normalize(field) === wrong);
  const isMeant = (field: string) =>
    fields.has(field.split('.')[0] ?? '') && WRONG_NAMES[field]?.split(' ').includes(wrong);
  return respelled ?? Object.keys(WRONG_NAMES).find(isMeant);
}
