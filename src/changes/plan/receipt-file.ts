import * as z from 'zod/mini';
import type { DiskContext } from '../../claude/model.ts';
import { getOrCreate, once } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { attempt, decode, type FileState } from '../../system/files.ts';
import { type Host, platformPath, stateFolder } from '../../system/host.ts';
import { canonical, isObject } from '../../system/json.ts';
import type { Draft } from './draft.ts';

const areSame = (some: readonly unknown[], others: readonly unknown[]): boolean =>
  some.length === others.length &&
  some.every((receipt, index) => receipt === others[index] || canonical(receipt) === canonical(others[index]));

/** A file in the state folder that holds a version and a list of receipts. It changes with a plan, and is undone with it. */
export class ReceiptFile<Receipt> {
  readonly #name: string;
  readonly #version: number;
  readonly #createSchema: () => z.ZodMiniType<Receipt>;

  readonly #parsed = new WeakMap<FileState, readonly Receipt[]>();

  constructor(name: string, version: number, createSchema: () => z.ZodMiniType<Receipt>) {
    this.#name = name;
    this.#version = version;
    this.#createSchema = createSchema;
  }

  /** As the draft has it so far. */
  read(draft: Draft): Receipt[] {
    const { host } = draft.inventory;
    return this.#parse(host, draft.read(this.#getPath(host)));
  }

  readStored({ host, files }: DiskContext): Receipt[] {
    return this.#parse(host, files.read(this.#getPath(host)));
  }

  /** Stores, or with undefined deletes, the receipt that `isSame` picks. */
  put(draft: Draft, isSame: (other: Receipt) => boolean, receipt: Receipt | undefined): void {
    const installs = this.read(draft);
    const index = installs.findIndex(isSame);
    installs.splice(index < 0 ? installs.length : index, 1, ...(receipt ? [receipt] : []));
    const { host, files } = draft.inventory;
    const path = this.#getPath(host);
    const stored = files.read(path);
    if (installs.length === 0) draft.write(path, undefined, 'receipt');
    else draft.write(path, areSame(installs, this.#parse(host, stored)) ? stored : this.#toState(installs), 'receipt');
  }

  /** A plan for many projects changes the list in each, and needs the bytes of only the last. */
  #toState(installs: readonly Receipt[]): FileState {
    const format = once(() => Buffer.from(`${JSON.stringify({ version: this.#version, installs }, null, 2)}\n`));
    const state = {
      mode: 0o600,
      get bytes() {
        return format();
      },
    };
    this.#parsed.set(state, installs);
    return state;
  }

  #getPath(host: Host): string {
    return platformPath(host).join(stateFolder(host), this.#name);
  }

  #parse(host: Host, state: FileState | undefined): Receipt[] {
    return state ? [...getOrCreate(this.#parsed, state, () => this.#parseBytes(host, state.bytes))] : [];
  }

  #parseBytes(host: Host, bytes: Buffer): readonly Receipt[] {
    const value = attempt((): unknown => JSON.parse(decode(bytes)));
    const schema = z.object({ version: z.literal(this.#version), installs: z.array(this.#createSchema()) });
    const { data } = schema.safeParse(value);
    if (data) return data.installs;
    const isNewer = isObject(value) && Number(value.version) > this.#version;
    const problem = isNewer
      ? 'a newer hookrack wrote it; upgrade hookrack'
      : 'it is damaged; move it away to go on without it';
    throw new Failure('receipts', `${this.#getPath(host)} was left alone, because ${problem}.`);
  }
}
