import type { Rule } from '../../finding.ts';

export const SHAPE_RULES: readonly Rule[] = [];
