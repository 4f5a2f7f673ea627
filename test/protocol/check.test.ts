import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { cli } from '../support/cli';
import { repository, tempFolder } from '../support/files';

const name = 'NsightEclipse.xml';
const main = { 'main.cu': 'int main() { cudaFree(0); }' };

it('finds nothing in the examples', async () => {
  const result = await cli(['check', path.join(repository, 'examples'), '--json']);
  expect([result.code, result.json()]).toEqual([0, []]);
});

it("reports the real nvcc's verdicts as text, JSON and SARIF, and exits with 1", async () => {
  const text =
    '<entry>\n  <cflags><flag>--use_fast_mth -lineinfo</flag></cflags>\n  <sm-arch>sm20</sm-arch><sm-arch>sm80</sm-arch>\n</entry>';
  const cwd = tempFolder({
    [`a b/${name}`]: text,
    'a b/main.cu': '',
    'other.xml': '<entry xmlns="urn:feed"><name/></entry>',
  });
  const [human, json, sarif] = await Promise.all(
    [[], ['--json'], ['--sarif']].map((format) => cli(['check', '.', ...format], { cwd })),
  );
  expect([human.code, json.code, sarif.code]).toEqual([1, 1, 1]);
  expect(human.stdout).toMatch(
    /^a b\/NsightEclipse.xml:2:17: error: .*--use_fast_math\? \[rejected-flag\]\n.*\n1 file: 1 error, 0 warnings, 1 note\. --fix cures 2\.\n$/,
  );
  expect(json.json()).toMatchObject([
    { file: path.join(cwd, 'a b', name), line: 2, column: 17, severity: 'error', code: 'rejected-flag' },
    { line: 3, column: 12, severity: 'info', code: 'unsupported-architecture' },
  ]);
  expect(sarif.json().runs[0].results[0]).toMatchObject({
    ruleId: 'rejected-flag',
    level: 'error',
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: `a%20b/${name}` },
          region: { startLine: 2, startColumn: 17, endColumn: 31 },
        },
      },
    ],
  });
});

describe('encodings', () => {
  const text = (encoding, file) =>
    `<?xml version="1.0" encoding="${encoding}"?>\n<entry>\n<title>Größe</title><primary_file>${file}</primary_file>\n</entry>\n`;
  const forms = {
    plain: (file) => Buffer.from(text('UTF-8', file)),
    bom: (file) => Buffer.from(`\ufeff${text('UTF-8', file)}`),
    crlf: (file) => Buffer.from(text('UTF-8', file).replaceAll('\n', '\r\n')),
    cr: (file) => Buffer.from(text('UTF-8', file).replaceAll('\n', '\r')),
    utf16le: (file) => Buffer.from(`\ufeff${text('UTF-16', file)}`, 'utf16le'),
    utf16be: (file) => Buffer.from(`\ufeff${text('UTF-16', file)}`, 'utf16le').swap16(),
    latin1: (file) => Buffer.from(text('ISO-8859-1', file), 'latin1'),
    windows: (file) => Buffer.from(text('windows-1252', file).replace('öß', '\x93\x80'), 'latin1'),
  };

  it('give the same finding at the same column, and are kept by --fix', async () => {
    const root = tempFolder(
      Object.fromEntries(
        Object.entries(forms).flatMap(([form, bytes]) => [
          [`${form}/${name}`, bytes('É.cu')],
          [`${form}/é.cu`, ''],
        ]),
      ),
    );
    const found = (await cli(['check', root, '--json', '--untrusted'])).json();
    expect(found).toMatchObject(Object.keys(forms).map(() => ({ line: 3, column: 35, code: 'missing-primary-file' })));
    expect((await cli(['check', root, '--json', '--untrusted', '--fix'])).json()).toEqual([]);
    for (const [form, bytes] of Object.entries(forms))
      expect(fs.readFileSync(path.join(root, form, name))).toEqual(bytes('é.cu'));
  });

  it('stop --fix where a character would be lost', async () => {
    const files = {
      [`wrong/${name}`]: Buffer.from(text('UTF-8', 'MAIN.cu'), 'latin1'),
      'wrong/main.cu': '',
      [`narrow/${name}`]: forms.latin1('a.cu'),
      'narrow/核/a.cu': '',
    };
    const root = tempFolder(files);
    const result = await cli(['check', root, '--json', '--fix', '--untrusted']);
    expect([result.code, result.json().map(({ message }) => /left unchanged/.test(message))]).toEqual([
      1,
      [true, true],
    ]);
    for (const file of [`wrong/${name}`, `narrow/${name}`])
      expect(fs.readFileSync(path.join(root, file))).toEqual(files[file]);
  });
});

it('reports each file that it cannot use, and goes on', async () => {
  const root = tempFolder({ ...main, [name]: '<a>'.repeat(300), 'empty.xml': '', 'notes.txt': 'hello' });
  const result = await cli([
    'check',
    '--json',
    ...[name, 'empty.xml', 'notes.txt'].map((file) => path.join(root, file)),
  ]);
  expect(result.json().map(({ message }) => message)).toEqual(
    [/256 levels/, /neither a manifest/, /neither a manifest/].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(result.code).toBe(1);
});

it.each([
  [[], 2, 'Name a file'],
  [['.', '--json', '--sarif'], 2, 'Choose one'],
  [['nowhere'], 1, 'does not exist'],
  [['.', '--toolkit', 'nowhere'], 1, 'holds no working nvcc'],
])('check %j exits with %i', async (args, code, message) => {
  expect(await cli(['check', ...args], { cwd: tempFolder(main) })).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
});
