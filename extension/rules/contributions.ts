import { qualify, type Commands } from '../platform/declarations';

export const languageId = 'cuda-rule';
export const previewType = qualify('rulePreview');

export const commands = {
  previewRule: { title: 'Preview Build Rule', icon: '$(open-preview)' },
} satisfies Commands;

export const activationEvents = [`onLanguage:${languageId}`, `onWebviewPanel:${previewType}`];

export const contributes = {
  languages: [
    {
      id: languageId,
      aliases: ['MSBuild Rule'],
      filenames: ['nvcuda.xml', 'nvcuda.rules', 'Cuda.rules'],
      filenamePatterns: ['CUDA *.xml', 'NvCuda*.rules'],
      firstLine: '<(ProjectSchemaDefinitions|VisualStudioToolFile)\\b',
      configuration: './syntaxes/xml.language-configuration.json',
    },
  ],
  grammars: [{ language: languageId, scopeName: 'text.xml.cuda-rule', path: './syntaxes/cuda-rule.tmLanguage.json' }],
  menus: {
    'editor/title': [{ command: qualify('previewRule'), when: `resourceLangId == ${languageId}`, group: 'navigation' }],
  },
  configurationDefaults: {
    [`[${languageId}]`]: {
      'editor.linkedEditing': true,
      'editor.quickSuggestions': { other: 'on', strings: 'on' },
      'editor.wordBasedSuggestions': 'off',
    },
  },
};
