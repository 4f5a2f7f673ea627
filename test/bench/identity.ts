/** Not a timing: compares every CUDA object with plain nvcc's, clean and after kernel edits, in both configurations. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { planFor } from '../../server/build/build';
import { finishedSteps, runPlan } from '../../server/build/runner';
import { createSession } from '../../server/build/session';
import { searchProjects } from '../../server/project/find';
import { discoverToolchain } from '../../server/toolchain/discover';
import { compileWithPlainNvcc, withoutTimings } from '../support/plain-nvcc';
import { addKernelLine, editKernel, filesWithKernels, withCopy } from './workspace';

export default async function ({ folder }) {
  const toolchain = await discoverToolchain();
  console.log(`CUDA ${toolchain.toolkit.version}, gcc ${toolchain.hostCompiler.version}`);
  for (const configuration of process.env.BENCH_CONFIGURATIONS?.split(',') ?? ['release', 'debug']) {
    await withCopy(folder, async (copy) => {
      const counts = {};
      const count = (round, what) => ((counts[round] ??= {})[what] = (counts[round][what] ?? 0) + 1);
      const limit = pLimit(os.availableParallelism());
      const options = { configuration, architectures: ['sm_90'] };
      const check = async (project) => {
        const whole = planFor({ project, toolchain, options });
        let steps =
          whole.steps?.filter(
            ({ kind, args }) => kind === 'compile' && args.some((word) => word.startsWith('-gencode')),
          ) ?? [];
        steps = await compareRound({ ...whole, steps }, (what) => count('clean', what));
        // Debug builds reuse nothing, so one kind of edit is enough for them.
        for (const edit of configuration === 'debug' ? [addKernelLine] : [editKernel, addKernelLine]) {
          filesWithKernels(project).forEach(edit);
          await compareRound({ ...whole, steps }, (what) => count(edit === editKernel ? 'edited' : 'line added', what));
        }
      };
      await Promise.all(searchProjects(copy).map((project) => limit(check, project)));
      console.log(configuration, counts);
    });
  }
}

/** Gives the steps that compile. */
async function compareRound(plan, count) {
  if (plan.steps.length === 0) return [];
  const unchanged = finishedSteps(plan);
  const details = [];
  await runPlan(plan, createSession({ jobs: 1, onEvent: ({ kind, text }) => kind === 'detail' && details.push(text) }));
  const records = finishedSteps(plan);
  for (const step of plan.steps.filter((candidate) => !unchanged.has(candidate))) {
    const plain = await compileWithPlainNvcc(plan, step);
    const record = records.get(step);
    const detail = details.find((text) => text.startsWith(`${step.inputs[0]}: `)) ?? '';
    let verdict = 'identical';
    if (!record && !plain.object) verdict = 'compiles with neither';
    else if (detail.includes('plain nvcc')) verdict = 'left to plain nvcc';
    else if (!record || !plain.object) verdict = `DIFFERENT: ${record ? 'nvcc' : 'the build'} did not finish`;
    else if (!plain.object.equals(fs.readFileSync(path.join(plan.project.folder, step.output)))) verdict = 'DIFFERENT';
    else if (withoutTimings(record.log) !== withoutTimings(plain.output)) verdict = 'DIFFERENT MESSAGES';
    else if (detail) verdict = 'identical, host compile reused';
    count(verdict);
    if (/DIFFERENT|left/.test(verdict)) console.log(plan.project.name, step.inputs[0], verdict, detail);
    if (verdict.includes('DIFFERENT')) process.exitCode = 1;
  }
  return plan.steps.filter((step) => records.has(step));
}
