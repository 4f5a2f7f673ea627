/* CMake's File API: https://cmake.org/cmake/help/latest/manual/cmake-file-api.7.html */
import path from 'node:path';
import { buildFolderName } from '../build/layout';
import type { Configuration } from '../build/types';
import { entriesOf, readCache } from '../files';
import type { Project } from '../project/project';

export const buildTreeOf = (root: string, configuration: Configuration): string =>
  path.join(root, buildFolderName, configuration, 'cmake.tree');

export const apiFolder = '.cmake/api/v1';

/** All paths are absolute. */
export interface ConfiguredTarget {
  name: string;
  /** Absent for a target that makes no program or library. */
  type?: Project['type'];
  /** Where its CMakeLists.txt is. */
  folder: string;
  buildFolder: string;
  artifacts: string[];
  sources: string[];
  /** The names of the targets that it needs. */
  needs: string[];
}

interface Codemodel {
  paths: { source: string };
  configurations: { targets: { jsonFile: string }[] }[];
}

interface TargetObject {
  name: string;
  type: string;
  paths: { source: string; build: string };
  artifacts: { path: string }[];
  sources: { path: string; compileGroupIndex?: number }[];
  dependencies: { id: string }[];
}

const types: Record<string, Project['type']> = {
  EXECUTABLE: 'exe',
  STATIC_LIBRARY: 'lib',
  SHARED_LIBRARY: 'dll',
  MODULE_LIBRARY: 'dll',
};

/** The targets as CMake last configured them. Undefined if it has not, or did so for a folder that has since moved. */
export function configuredTargets(root: string, configuration: Configuration): ConfiguredTarget[] | undefined {
  const tree = buildTreeOf(root, configuration);
  const folder = path.join(tree, apiFolder, 'reply');
  const read = <Value>(name: string | undefined): Partial<Value> | undefined =>
    typeof name === 'string' ? readCache<Value>(path.join(folder, name)) : undefined;
  const index = read<{ reply: Record<string, { jsonFile?: string }> }>(
    entriesOf(folder).findLast(({ name }) => name.startsWith('index-'))?.name,
  );
  const model = read<Codemodel>(index?.reply?.['codemodel-v2']?.jsonFile);
  if (!model?.paths?.source || path.resolve(model.paths.source) !== root) return undefined;
  return model.configurations?.[0]?.targets.flatMap(({ jsonFile }) => {
    const {
      name,
      type = '',
      paths,
      artifacts = [],
      sources = [],
      dependencies = [],
    } = read<TargetObject>(jsonFile) ?? {};
    if (!name || !paths) return [];
    return {
      name,
      type: types[type],
      folder: path.resolve(root, paths.source),
      buildFolder: path.resolve(tree, paths.build),
      artifacts: artifacts.map((artifact) => path.resolve(tree, artifact.path)),
      sources: sources
        .filter(({ compileGroupIndex }) => compileGroupIndex !== undefined)
        .map((source) => path.resolve(root, source.path)),
      needs: dependencies.map(({ id }) => id.replace(/::@.*/, '')),
    };
  });
}

/** The target that a project stands for. One that names none stands for its folder's only program. */
export function ownTarget({ cmake, folder }: Project, targets: ConfiguredTarget[] = []): ConfiguredTarget | undefined {
  if (cmake?.target) return targets.find(({ name }) => name === cmake.target);
  const programs = targets.filter((target) => target.type === 'exe' && target.folder === folder);
  return programs.length === 1 ? programs[0] : undefined;
}
