import { messageOf, UserError } from '../../errors';
import { exportCMakeLists } from '../../export/cmake-lists';
import { requestsFor } from '../building';
import { projectsAt } from '../projects';
import type { Exporter, Written } from './exporter';

export const exporter: Exporter = async ({ place, values }) => {
  const requests = await requestsFor(projectsAt([place]), values);
  const folders = new Set(requests.map(({ project }) => project.folder));
  const written: Written[] = [];
  for (const folder of folders) {
    try {
      written.push(await exportCMakeLists(requests.filter(({ project }) => project.folder === folder)));
    } catch (error) {
      if (folders.size === 1 || !(error instanceof UserError)) throw error;
      console.error(messageOf(error));
    }
  }
  if (written.length === 0) throw new UserError('No project could be exported.');
  return written;
};
