import { asString } from '../../src/system/json.ts';
import { DEFAULT_PATHS } from '../../src/system/protected-paths.ts';
import { runGuard } from '../guard/run-guard.ts';
import { optionValue } from '../runtime/invocation.ts';
import { checkCommand } from './check-command.ts';
import { checkEdit } from './check-edit.ts';

runGuard((payload) => {
  const paths = optionValue('paths') ?? DEFAULT_PATHS;
  const file = asString(payload.tool_input?.file_path) ?? asString(payload.tool_input?.notebook_path);
  return file ? checkEdit(file, payload.cwd ?? process.cwd(), paths) : checkCommand(payload, paths);
});
