// The functions that load code or a `.env` file.
import { listFolder, useFile } from '../analysis/file-uses.ts';
import { toStrings } from '../analysis/text.ts';
import { onlyText, text, UNKNOWN, union } from '../analysis/values.ts';
import { procedure, table } from '../code/calls.ts';
import { getElements, setMember } from '../code/members.ts';
import type { CallHandler } from '../code/runtime.ts';
import { locate } from '../context.ts';
import { DATA, parentPath, toSelfPath } from '../symbolic.ts';
import { importDotted, loadModules, searchPath } from './imports.ts';

const loadFromFile =
  (index: number): CallHandler =>
  ({ runtime, analysis, argument }) => {
    const path = argument(index) ?? UNKNOWN;
    useFile(analysis, 'load', path);
    const modules = loadModules(runtime, path);
    return modules.length > 0 ? modules : UNKNOWN;
  };

/** Without a path, python-dotenv looks in the script's folder and in each one above it. */
const loadDotenv: CallHandler = ({ analysis, argument }) => {
  const given = argument(0, 'dotenv_path');
  const { file } = analysis.source;
  if (given && onlyText(given) !== DATA) useFile(analysis, 'read', given, true);
  for (
    let folder = parentPath(toSelfPath(file ?? '/'));
    file && !given && folder.length > 2;
    folder = parentPath(folder)
  ) {
    const candidate = text(`${folder}/.env`);
    if (!analysis.loader.isFile(locate(analysis.context, `${folder}/.env`).path)) continue;
    analysis.noteOwnPlace(candidate);
    useFile(analysis, 'read', candidate, true);
    break;
  }
  return UNKNOWN;
};

export const LOADING_FUNCTIONS = table<CallHandler>([
  ['dotenv.load_dotenv dotenv.dotenv_values dotenv.find_dotenv', loadDotenv],
  [
    'importlib.import_module __import__',
    ({ runtime, argument }) =>
      union(...toStrings(argument(0) ?? UNKNOWN).map((name) => importDotted(runtime, name).last)),
  ],
  ['importlib.util.spec_from_file_location', loadFromFile(1)],
  ['runpy.run_path', loadFromFile(0)],
  [
    'site.addsitedir',
    procedure(({ runtime, argument }) => setMember(runtime, searchPath(runtime), undefined, argument(0) ?? UNKNOWN)),
  ],
  [
    'pkgutil.iter_modules',
    procedure(({ runtime, analysis, argument }) => listFolder(analysis, getElements(runtime, argument(0) ?? UNKNOWN))),
  ],
]);
