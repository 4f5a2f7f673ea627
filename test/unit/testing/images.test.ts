import path from 'node:path';
import { expect, it } from 'vitest';
import { imageFindings } from '../../../server/testing/images';
import { tempFolder } from '../../support/files';

const frames = (pixels) => [...pixels].map((pixel) => `P5 1 1 255\n${pixel}`).join('');

it.each([
  [frames('ab'), 'Identical'],
  [frames('ad'), 'Image 2 of 2: 1 pixel differs, largest error 2'],
  [frames('a'), 'The files hold 1 image against 2.'],
  ['', 'out.pgm is damaged.'],
])('compares every image of %j with its reference', (written, text) => {
  const folder = tempFolder({ 'out.pgm': written, 'ref.pgm': frames('ab') });
  const images = [{ file: path.join(folder, 'out.pgm'), reference: path.join(folder, 'ref.pgm') }];
  expect(imageFindings({ status: 'failed', images, project: { folder } })[0].text).toContain(text);
});
