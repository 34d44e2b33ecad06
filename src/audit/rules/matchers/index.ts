import type { Rule } from '../../finding.ts';

export const MATCHER_RULES: readonly Rule[] = [];
