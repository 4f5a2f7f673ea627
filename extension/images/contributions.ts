import { imageExtensions } from '../../server/image/formats';
import { qualify, type Commands, type Settings } from '../platform/declarations';

export const editorType = qualify('image');

export const commands = {
  showSampleImages: { title: 'Show Sample Images', icon: '$(file-media)' },
  compareImages: { title: 'Compare Images…', icon: '$(diff)' },
} satisfies Commands;

export const settings = {
  'images.showAfterRun': {
    type: 'boolean',
    default: true,
    markdownDescription: 'Open the images that a run wrote, each beside its reference, when the program ends.',
    scope: 'resource',
  },
} satisfies Settings;

export const contributes = {
  customEditors: [
    {
      viewType: editorType,
      displayName: 'CUDA Workbench Image Viewer',
      selector: [{ filenamePattern: `*.{${imageExtensions.join(',')}}` }],
    },
  ],
  menus: {
    'explorer/context': [
      {
        command: qualify('compareImages'),
        when: `resourceExtname =~ /^\\.(${imageExtensions.join('|')})$/i`,
        group: '3_compare',
      },
    ],
  },
};
