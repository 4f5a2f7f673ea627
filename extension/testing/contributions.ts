import { defaultTimeoutSeconds } from '../../server/testing/defaults';
import type { Commands, Settings } from '../platform/declarations';

export const commands = {
  testSample: { title: 'Test Sample', icon: '$(beaker)' },
  compareTestImages: { title: "Compare a Test's Image with Its Reference", palette: 'false' },
} satisfies Commands;

export const settings = {
  'test.timeout': {
    type: 'number',
    default: defaultTimeoutSeconds,
    minimum: 0,
    scope: 'resource',
    markdownDescription: 'The seconds after which a test is stopped and fails. 0: no limit.',
  },
  'test.parallel': {
    type: 'integer',
    default: 1,
    minimum: 1,
    scope: 'window',
    markdownDescription: 'How many tests run at once. They share the GPU. Tests of one folder always take turns.',
  },
} satisfies Settings;
