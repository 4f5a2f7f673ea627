import { expect, test } from 'vitest';
import { planFor } from '../../../server/build/build';
import { beginStep, currentRecord } from '../../../server/build/state';
import { madeUpToolchain, projectWith } from '../../support/projects';

test("a build that was suspended does not take another build's object for its own", () => {
  const project = projectWith('');
  const plans = ['sm_80', 'sm_90'].map((architecture) =>
    planFor({
      project,
      toolchain: madeUpToolchain(),
      options: { configuration: 'release', architectures: [architecture] },
    }),
  );
  const finishes = plans.map((plan) => beginStep(plan, plan.steps[0]));
  for (const finish of finishes.reverse()) finish({ headers: [], log: '', diagnostics: [] });
  expect(plans.map((plan) => currentRecord(plan, plan.steps[0], new Map()) !== undefined)).toEqual([false, true]);
});
