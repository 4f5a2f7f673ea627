import { qualify, type Settings } from '../extension/platform/declarations';

/** The text of docs/settings.md. */
export function settingsPage(settings: Settings): string {
  const rows = Object.entries(settings)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, { default: value, markdownDescription, restricted }]) => {
      const description = markdownDescription.replaceAll('|', '\\|').replace(/\s+/g, ' ');
      return `| \`${qualify(name)}\`${restricted ? ' †' : ''} | \`${JSON.stringify(value)}\` | ${description} |`;
    });
  return `# Settings

<!-- Written by \`npm run contributions\`. -->

Build settings can differ between the folders of a workspace. A workspace's value for a setting marked † is ignored until the workspace is trusted.

| Setting | Default | Meaning |
| --- | --- | --- |
${rows.join('\n')}
`;
}
