import type { Hook } from '../claude/model.ts';

export const removalAdvice = ({ id }: Hook): string => `If it is gone for good, run \`hookrack remove ${id}\`.`;

/** Leaves out the sentences that offer a command for a hook, where that is read-only or has not been written. */
export const withoutCommandsFor = (hooks: readonly Hook[], advice: string): string =>
  advice
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => !(sentence.includes('`hookrack ') && hooks.some(({ id }) => sentence.includes(id))))
    .join(' ');
