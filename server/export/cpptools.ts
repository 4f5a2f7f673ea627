import type { SourceFileConfiguration } from 'vscode-cpptools';
import { languageFlags, type SourceSettings } from './compile-settings';

/** A source's settings as Microsoft's C/C++ extension takes them. It asks the compiler itself for what is built in. */
export function cpptoolsConfiguration(settings: SourceSettings): SourceFileConfiguration {
  const { language, architecture, standard, plan } = settings;
  const { toolkit, hostCompiler, target } = plan.toolchain;
  const isCuda = language === 'cuda';
  const fits = standard !== undefined && standard.includes('++') === (language !== 'c');
  return {
    compilerPath: isCuda ? toolkit.nvcc : hostCompiler.path,
    compilerArgs: isCuda
      ? [
          '-ccbin',
          hostCompiler.path,
          ...(architecture ? [`-arch=${architecture}`] : []),
          ...settings.nvccFlags.filter((flag) => /^--?(ext|expt)|^-rdc/.test(flag)),
        ]
      : languageFlags(settings),
    includePath: [...new Set([...settings.includeFolders, ...settings.systemFolders, ...toolkit.includeFolders])],
    defines: settings.defines.filter((define) => !settings.undefines.includes(define.replace(/=.*/s, ''))),
    forcedInclude: settings.forcedIncludes,
    standard: (fits ? standard : language === 'c' ? 'c17' : 'c++17') as SourceFileConfiguration['standard'],
    intelliSenseMode:
      `${target.os}-${hostCompiler.kind}-${target.arch === 'aarch64' ? 'arm64' : 'x64'}` as SourceFileConfiguration['intelliSenseMode'],
  };
}
