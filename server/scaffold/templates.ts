import path from 'node:path';
import { codeFilesOf } from '../catalogue/files';
import { UserError } from '../errors';
import { readManifest } from '../manifest/model';
import { imagesIn } from '../outputs/names';
import { searchProjects } from '../project/find';
import type { Project } from '../project/project';
import { manifestName } from '../project/walk';
import { applyEdits, setText } from '../xml/edits';
import { parseXml } from '../xml/parse';
import { readXmlText } from '../xml/read';
import { writeProject, type Contents } from './write';

export const defaultTemplate = 'vector-add';

/** The examples that come with the package in `packageFolder`, the default one first. */
export function listTemplates(packageFolder: string): Project[] {
  return searchProjects(path.join(packageFolder, 'examples')).sort(
    (a, b) => Number(b.name === defaultTemplate) - Number(a.name === defaultTemplate),
  );
}

export function templateNamed(templates: Project[], name: string): Project {
  const template = templates.find((candidate) => candidate.name === name);
  if (template) return template;
  throw new UserError(
    `There is no template "${name}". Choose from: ${templates.map((known) => known.name).join(', ')}.`,
  );
}

/** Copies an example into `folder`, whose name the program takes. What builds and runs left in the example stays behind. */
export function createProject(template: Project, folder: string): void {
  const contents: Contents = new Map(
    codeFilesOf(template).map((file) => [path.relative(template.folder, file), { copyOf: file }]),
  );
  const document = parseXml(readXmlText(template.file));
  const { name } = readManifest(document.root);
  const edits = name ? setText(document, name.element, path.basename(folder)) : [];
  contents.set(manifestName, Buffer.from(applyEdits(document.text, edits)));
  const written = new Set(template.tests.flatMap(imagesIn).map((image) => `/*${path.extname(image.name)}\n`));
  if (written.size > 0) contents.set('.gitignore', Buffer.from([...written].join('')));
  writeProject(folder, contents, /^\.gitignore$/);
}
