import { pathsOf } from '../base/host.ts';
import { parseYaml } from '../document/yaml.ts';
import { userFolder } from './locations.ts';
import type { Location, Place, Source } from './model.ts';
import { judgeDocument } from './source.ts';

const FRONTMATTER = /^---[ \t]*\r?\n[\s\S]*?\n(?=---)/;
const MAX_FOLDER_DEPTH = 4;

/** The skills, slash commands and agents whose frontmatter has hooks. */
export function frontmatterSources(place: Place): Source[] {
  const { host, files } = place;
  const { join, basename, dirname } = pathsOf(host);
  const markdownIn = (folder: string, depth = 0): string[] =>
    files.list(folder).flatMap((name) => {
      if (name.endsWith('.md')) return [join(folder, name)];
      return depth < MAX_FOLDER_DEPTH && !name.includes('.') ? markdownIn(join(folder, name), depth + 1) : [];
    });
  const locationsIn = (folder: string, owner?: string): Location[] => {
    const at = (scope: 'skill' | 'agent', path: string, name = basename(path, '.md')): Location => ({
      scope,
      role: 'read',
      path,
      name,
      owner,
    });
    const skills = files.list(join(folder, 'skills')).map((name) => join(folder, 'skills', name, 'SKILL.md'));
    return [
      ...skills.map((path) => at('skill', path, basename(dirname(path)))),
      ...markdownIn(join(folder, 'commands')).map((path) => at('skill', path)),
      ...markdownIn(join(folder, 'agents')).map((path) => at('agent', path)),
    ];
  };
  const locations = [...locationsIn(userFolder(host)), ...locationsIn(join(host.directory, '.claude'), host.directory)];
  return locations.flatMap((location) => {
    const frontmatter = FRONTMATTER.exec(files.text(location.path) ?? '')?.[0] ?? '';
    return /^["']?hooks["']?\s*:/m.test(frontmatter)
      ? judgeDocument(location, parseYaml(frontmatter), 'frontmatter')
      : [];
  });
}
