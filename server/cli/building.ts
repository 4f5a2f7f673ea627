import { buildProjects, type BuildRequest, type BuildResult } from '../build/build';
import { createTranscript } from '../build/transcript';
import type { Project } from '../project/project';
import { cachedToolchain } from '../toolchain/cache';
import { buildOptionsOf, jobsOf, toolchainOptionsOf, type BuildValues } from './build-options';
import { interruptible } from './interrupt';

export async function requestsFor(projects: Project[], values: BuildValues): Promise<BuildRequest[]> {
  const options = buildOptionsOf(values);
  const toolchain = await cachedToolchain(toolchainOptionsOf(values));
  return projects.map((project) => ({ project, toolchain, options }));
}

/** Builds, telling of it on `stream`. That is standard error unless the build itself is the command's result. */
export async function buildAndTell(
  projects: Project[],
  values: BuildValues,
  stream: NodeJS.WriteStream = process.stderr,
): Promise<BuildResult[]> {
  const jobs = jobsOf(values);
  const requests = await requestsFor(projects, values);
  const colour = stream.isTTY && stream.hasColors();
  const transcript = createTranscript((line) => stream.write(`${line}\n`), {
    several: projects.length > 1,
    verbose: values.verbose,
    colour,
  });
  return interruptible((signal) =>
    buildProjects(requests, { ...transcript, jobs, phased: !values['plain-nvcc'], signal }),
  );
}
