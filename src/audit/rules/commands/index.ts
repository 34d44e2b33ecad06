import type { Rule } from '../../finding.ts';

export const COMMAND_RULES: readonly Rule[] = [];
