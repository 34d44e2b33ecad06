import type { Rule } from '../../finding.ts';
import { flatHook } from './flat-hook.ts';
import { ineffectiveDisable } from './ineffective-disable.ts';
import { matcherNotString } from './matcher-not-string.ts';
import { misplacedHooks } from './misplaced-hooks.ts';
import { missingField } from './missing-field.ts';
import { missingType } from './missing-type.ts';
import { onceIgnored } from './once-ignored.ts';
import { timeoutInMilliseconds } from './timeout-in-milliseconds.ts';
import { unknownEvent } from './unknown-event.ts';
import { unknownField } from './unknown-field.ts';
import { unknownType } from './unknown-type.ts';
import { unsupportedType } from './unsupported-type.ts';
import { wrongFieldType } from './wrong-field-type.ts';
import { wrongStructure } from './wrong-structure.ts';

export const SHAPE_RULES: readonly Rule[] = [
  wrongStructure,
  flatHook,
  misplacedHooks,
  unknownEvent,
  matcherNotString,
  missingType,
  unknownType,
  missingField,
  wrongFieldType,
  unknownField,
  ineffectiveDisable,
  unsupportedType,
  onceIgnored,
  timeoutInMilliseconds,
];
