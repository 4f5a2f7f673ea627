import { qualify, type Commands, type Settings } from '../platform/declarations';

export const commands = {
  selectSample: { title: 'Select Sample' },
  pinSample: { title: 'Pin Sample', icon: '$(pin)', palette: `!${qualify('pinned')}` },
  unpinSample: { title: 'Unpin Sample', icon: '$(pinned)', palette: qualify('pinned') },
  selectConfiguration: { title: 'Select Configuration' },
  selectArchitecture: { title: 'Select Architecture' },
  selectToolkit: { title: 'Select Toolkit' },
} satisfies Commands;

export const settings = {
  toolkit: {
    type: 'string',
    default: '',
    scope: 'machine-overridable',
    restricted: true,
    markdownDescription:
      "The CUDA toolkit's folder. If empty: `CUDA_PATH`, `CUDA_HOME`, nvcc on `PATH`, then the newest in the usual folders.",
  },
  hostCompiler: {
    type: 'string',
    default: '',
    scope: 'machine-overridable',
    restricted: true,
    markdownDescription:
      'The host C++ compiler. If empty: the default one, or another installed one if the toolkit does not accept that.',
  },
  configuration: {
    type: 'string',
    default: 'release',
    enum: ['release', 'debug'],
    scope: 'resource',
    markdownDescription: 'The configuration to build until **CUDA: Select Configuration** chooses another.',
  },
  architecture: {
    type: 'string',
    default: 'auto',
    scope: 'resource',
    markdownDescription:
      "The architectures to build until **CUDA: Select Architecture** chooses others: `auto` (this machine's GPUs, else the manifest's list), `native`, `manifest`, or a list such as `sm_86,sm_90`.",
  },
  target: {
    type: 'string',
    default: 'host',
    enum: ['host', 'aarch64'],
    scope: 'resource',
    markdownDescription: 'The processor to build for.',
  },
  sysroot: {
    type: 'string',
    default: '',
    scope: 'machine-overridable',
    restricted: true,
    markdownDescription: "The target's root file system, when cross-compiling. Manifests know it as `$(TARGET_FS)`.",
  },
  compilerLauncher: {
    type: 'string',
    default: '',
    scope: 'machine-overridable',
    restricted: true,
    markdownDescription: 'A command to put before each compile, such as `ccache` or `sccache`.',
  },
  runLauncher: {
    type: 'string',
    default: '',
    scope: 'machine-overridable',
    restricted: true,
    markdownDescription:
      'A command to put before a program that is run or tested, such as `srun --gres=gpu:1` or `mpirun -n 2`.',
  },
} satisfies Settings;

export const activationEvents = ['workspaceContains:**/{NsightEclipse.xml,*.cu}', 'onLanguage:cuda-cpp'];
