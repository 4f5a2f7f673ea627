import { configureAll, writeDatabase } from '../../export/database';
import { jobsOf } from '../build-options';
import { requestsFor } from '../building';
import { interruptible } from '../interrupt';
import { projectsAt } from '../projects';
import type { Exporter } from './exporter';

export const exporter: Exporter = async ({ place, folder, values }) => {
  const requests = await requestsFor(projectsAt([place]), values);
  await interruptible((signal) => configureAll(requests, { jobs: jobsOf(values), signal }));
  const { omitted, ...written } = await writeDatabase(folder, requests);
  for (const { name, reason } of omitted) console.error(`${name} gets no entries. ${reason}`);
  return [written];
};
