import { filesOf } from '../../server/catalogue/files';
import type { ProjectState } from '../../server/catalogue/state';
import { reloadProject } from '../../server/project/find';
import type { Node, ProjectNode } from './nodes';

/** What lies below a project, as its files are now. */
export function contentsOf(parent: ProjectNode, { reason, product }: ProjectState): Node[] {
  const project = reloadProject(parent.project);
  const { sources, data, images } = filesOf(project);
  const fileNode = (file: string, holder: Node): Node => ({
    kind: 'file',
    id: `${holder.id}\n${file}`,
    parent: holder,
    project,
    file,
    isProduct: file === product,
  });
  const section = (label: 'Sources' | 'Data' | 'Outputs', files: string[]): Node[] => {
    const node: Node = { kind: 'section', id: `${parent.id}\n${label}`, parent, label, children: [] };
    node.children = files.map((file) => fileNode(file, node));
    return files.length > 0 ? [node] : [];
  };
  return [
    ...(reason ? [{ kind: 'reason', id: `${parent.id}\nreason`, parent, project, text: reason } as const] : []),
    ...section('Sources', sources),
    ...section('Data', data),
    ...section('Outputs', product ? [product, ...images] : images),
    ...(project.kind === 'sources' ? [] : [fileNode(project.file, parent)]),
  ];
}
