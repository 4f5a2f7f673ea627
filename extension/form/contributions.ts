import { manifestName } from '../../server/project/walk';
import { qualify, type Commands } from '../platform/declarations';

export const editorType = qualify('settings');

export const commands = {
  projectSettings: { title: 'Project Settings', icon: '$(settings)' },
  openManifestText: { title: 'Open Manifest as Text', icon: '$(go-to-file)', palette: 'false' },
} satisfies Commands;

export const contributes = {
  customEditors: [
    {
      viewType: editorType,
      displayName: 'CUDA Project Settings',
      selector: [{ filenamePattern: manifestName }],
      priority: 'option',
    },
  ],
  menus: {
    'editor/title': [
      {
        command: qualify('projectSettings'),
        when: `resourceFilename == ${manifestName} && activeCustomEditorId != ${editorType}`,
        group: 'navigation',
      },
      { command: qualify('openManifestText'), when: `activeCustomEditorId == ${editorType}`, group: 'navigation' },
    ],
  },
};
