import { personalPathInHandler, secretInHandler } from '../audit/personal.ts';
import { Failure } from '../base/failure.ts';
import type { JsonObject } from '../base/json.ts';
import type { Inventory } from '../claude/model.ts';

/** A clause, if a handler must not go into the file that teammates share. */
export function unshareableBecause({ host }: Inventory, fields: JsonObject): string | undefined {
  const secret = secretInHandler(fields);
  if (secret)
    return `it holds a secret (${secret}), and project settings are committed. Take it from an environment variable, or use local scope`;
  const path = personalPathInHandler(host, fields);
  return (
    path &&
    `it names the personal path ${path}, which teammates do not have. Use $HOME or $CLAUDE_PROJECT_DIR, or local scope`
  );
}

export function requireShareable(inventory: Inventory, fields: JsonObject): void {
  const reason = unshareableBecause(inventory, fields);
  if (reason) throw new Failure('not-shareable', `This hook cannot go into project scope, because ${reason}.`);
}
