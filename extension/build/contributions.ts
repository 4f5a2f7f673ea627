import { taskActions, taskType } from '../../server/export/cuda-tasks';
import { qualify, type Commands, type Settings } from '../platform/declarations';

export const commands = {
  buildSample: { title: 'Build Sample', icon: '$(tools)' },
  rebuildSample: { title: 'Rebuild Sample' },
  cleanSample: { title: 'Clean Sample' },
  cancelBuild: { title: 'Cancel Build', palette: qualify('building') },
  generateTasks: { title: 'Generate tasks.json' },
} satisfies Commands;

export const settings = {
  jobs: {
    type: 'integer',
    default: 0,
    minimum: 0,
    scope: 'resource',
    markdownDescription: 'How many tools a build runs at once. 0: one for each processor.',
  },
  fastCompile: {
    type: 'boolean',
    default: true,
    scope: 'resource',
    markdownDescription:
      "Run nvcc's phases side by side, and skip the host compile when only device code changed. The objects are the same as nvcc's own.",
  },
  saveBeforeBuild: {
    type: 'boolean',
    default: true,
    scope: 'resource',
    markdownDescription: 'Save edited files before a build.',
  },
  showCommands: {
    type: 'boolean',
    default: false,
    scope: 'resource',
    markdownDescription: 'Show each command of a build in its terminal.',
  },
} satisfies Settings;

export const contributes = {
  taskDefinitions: [
    {
      type: taskType,
      required: ['action'],
      properties: {
        action: { type: 'string', enum: taskActions, default: 'build', description: 'What to do. "run" builds first.' },
        project: {
          type: 'string',
          description: "The project's folder or file, relative to the workspace folder. The active project, if absent.",
        },
        configuration: { type: 'string', enum: ['release', 'debug'], description: 'The selected one, if absent.' },
        architecture: {
          type: 'string',
          description: 'auto, native, manifest, or a list such as sm_86,sm_90. The selected one, if absent.',
        },
        args: {
          type: 'array',
          items: { type: 'string' },
          description: "The program's arguments. The remembered ones, if absent.",
        },
        env: {
          type: 'object',
          additionalProperties: { type: 'string' },
          description: "Added to the program's environment.",
        },
      },
    },
  ],
};
