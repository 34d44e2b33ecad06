import type { Rule } from '../../finding.ts';

export const SCOPE_RULES: readonly Rule[] = [];
