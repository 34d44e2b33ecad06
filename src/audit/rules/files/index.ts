import type { Rule } from '../../finding.ts';

export const FILE_RULES: readonly Rule[] = [];
