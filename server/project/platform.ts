import type { Environment } from '../manifest/model';
import type { Platform } from '../toolchain/toolchain';

const arm = /^(arm|arm64|aarch64|sbsa)$/;

function matchesOs(name: string, target: Platform): boolean {
  if (arm.test(name)) return target.os === 'linux' && target.arch === 'aarch64';
  return { linux: /^linux$/, windows: /^win/, macos: /^(mac|darwin)/ }[target.os].test(name);
}

function matchesArch(name: string, target: Platform): boolean {
  return { x86_64: /^(x86_64|x64|amd64)$/, aarch64: arm, ppc64le: /^ppc64le$/ }[target.arch].test(name);
}

export function appliesTo({ platform, arch }: Environment, target: Platform): boolean {
  return (!platform || matchesOs(platform.toLowerCase(), target)) && (!arch || matchesArch(arch.toLowerCase(), target));
}

export interface PathContext {
  target: Platform;
  toolkitRoot?: string;
  /** The target's root file system, when cross-compiling. */
  sysroot?: string;
}

/** The make variables that a manifest's paths and commands may use. */
export function variablesOf({ target, toolkitRoot, sysroot }: PathContext): Record<string, string> {
  return {
    TARGET_OS: target.os === 'macos' ? 'darwin' : target.os,
    TARGET_ARCH: target.arch,
    TARGET_FS: sysroot ?? '',
    TARGET_SIZE: '64',
    ...(toolkitRoot && { CUDA_PATH: toolkitRoot }),
  };
}

export const variablePattern = /\$\((\w+)\)/g;

/** Undefined if the path uses a variable that has no value. */
export function expandPath(text: string, variables: Readonly<Record<string, string | undefined>>): string | undefined {
  if ([...text.matchAll(variablePattern)].some(([, name = '']) => typeof variables[name] !== 'string'))
    return undefined;
  return text.replace(variablePattern, (_, name: string) => variables[name] ?? '');
}
