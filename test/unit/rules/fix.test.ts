import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkFile } from '../../../server/check/check';
import { createDisk } from '../../../server/language/disk';
import { tempFolder } from '../../support/files';
import { cudaRule, props, smallToolchain } from '../../support/rules';

test('a fix that cannot be written to the .props file leaves the rule file as it was', async () => {
  const text = cudaRule('<EnumProperty Name="A"><EnumValue Name="52" Switch="-arch=sm_52"/></EnumProperty>');
  const folder = tempFolder({ 'r.xml': text, 'r.props': Buffer.from(props('<A>52</A><!-- é -->'), 'latin1') });
  const file = path.join(folder, 'r.xml');
  const { diagnostics } = await checkFile(file, { toolchain: smallToolchain(), disk: createDisk(), fix: true });
  expect(diagnostics).toMatchObject([{ message: expect.stringMatching(/r\.props is not valid/) }]);
  expect(fs.readFileSync(file, 'utf8')).toBe(text);
});
