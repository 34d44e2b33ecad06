// The request that Claude Code makes for an HTTP handler.
import { unique } from '../system/collections.ts';
import type { Environment } from '../system/host.ts';
import { asText, isObject, type Json, type JsonObject } from '../system/json.ts';
import type { Inventory } from './model.ts';
import { getTimeout } from './timeout.ts';

export type HookRequest = {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
};

/** A name in lower case is left as it is written. */
const VARIABLE = /\$\{([A-Z_][A-Z\d_]*)\}|\$([A-Z_][A-Z\d_]*)/g;

const PRIVATE_NETWORKS = [
  ['0.0.0.0', 8, 'ipv4'],
  ['10.0.0.0', 8, 'ipv4'],
  ['100.64.0.0', 10, 'ipv4'],
  ['169.254.0.0', 16, 'ipv4'],
  ['172.16.0.0', 12, 'ipv4'],
  ['192.168.0.0', 16, 'ipv4'],
  ['::', 128, 'ipv6'],
  ['fc00::', 7, 'ipv6'],
  ['fe80::', 10, 'ipv6'],
] as const;

export function createRequest(inventory: Inventory, event: string, handler: JsonObject, env: Environment): HookRequest {
  const allowed = new Set(listHeaderVariables(inventory, handler));
  const expand = (value: string) =>
    value.replace(VARIABLE, (_, braced, bare) => (allowed.has(braced ?? bare) ? (env[braced ?? bare] ?? '') : ''));
  const headers = listHeaders(handler).map(([name, value]) => [
    name.toLowerCase(),
    expand(value).replace(/[\r\n\0]/g, ''),
  ]);
  return {
    url: asText(handler.url).trim(),
    headers: { 'content-type': 'application/json', ...Object.fromEntries(headers) },
    timeoutSeconds: getTimeout(event, handler),
  };
}

/** The variables whose values go into the headers. Any other that a header names becomes empty. */
export function listHeaderVariables({ settings }: Inventory, handler: JsonObject): string[] {
  const { httpHookAllowedEnvVars: policy } = settings;
  const names = listNamedVariables(handler);
  return names.filter((name) => isListed(handler.allowedEnvVars, name) && (!policy || isListed(policy, name)));
}

/** Every variable that the headers name, allowed or not. */
export function listNamedVariables(handler: JsonObject): string[] {
  const used = listHeaders(handler).flatMap(([, value]) => [...value.matchAll(VARIABLE)]);
  return unique(used.map(([, braced, bare]) => braced ?? bare ?? ''));
}

export const isListed = (list: Json | undefined, name: string): boolean => Array.isArray(list) && list.includes(name);

const listHeaders = ({ headers }: JsonObject): [string, string][] =>
  Object.entries(isObject(headers) ? headers : {}).map(([name, value]) => [name, asText(value)]);

/** Claude Code posts to public and loopback addresses only. */
export function isPrivateAddress(address: string): boolean {
  const { BlockList, isIPv6 } = process.getBuiltinModule('node:net');
  const networks = new BlockList();
  for (const [network, prefix, family] of PRIVATE_NETWORKS) networks.addSubnet(network, prefix, family);
  return networks.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}
