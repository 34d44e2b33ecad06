import type { Checker, Subject, Verdict } from './check.ts';
import { ownCommand } from './checkers/command.ts';
import { javascript } from './checkers/javascript.ts';
import { json } from './checkers/json.ts';
import { go, php, python, ruby, rust } from './checkers/languages.ts';
import { projectLinters } from './checkers/linters.ts';
import { shell, shellcheck } from './checkers/shell.ts';
import { typescript } from './checkers/typescript.ts';
import type { Language } from './language.ts';

const SYNTAX: Readonly<Record<Language, Checker>> = {
  go,
  javascript,
  json,
  php,
  python,
  ruby,
  rust,
  shell,
  typescript,
};

type Choices = { readonly command: string | undefined; readonly usesLinters: boolean };

/** Tries the person's command, then linters, then the syntax check, until one tier has an opinion. */
export function verdictsOn(subject: Subject, { command, usesLinters }: Choices): Verdict[] {
  const tiers = [
    command ? [ownCommand(command)] : [],
    usesLinters ? [...projectLinters, shellcheck] : [],
    subject.language ? [SYNTAX[subject.language]] : [],
  ];
  const verdicts: Verdict[] = [];
  for (const tier of tiers) {
    for (const checker of tier) {
      const verdict = checker(subject);
      verdicts.push(verdict);
      if (verdict.kind === 'faulty') return verdicts;
    }
    if (verdicts.some(({ kind }) => kind === 'passed')) break;
  }
  return verdicts;
}
