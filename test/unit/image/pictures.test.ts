import { expect, it } from 'vitest';
import { thumbnailOf } from '../../../extension/images/pictures';
import { decodeImages } from '../../../server/image/decode';
import { bytesOf } from '../../support/images';

function sourceOf(text) {
  const { images, problems } = decodeImages(bytesOf(text));
  return { name: '', load: async () => ({ frames: images, problems }) };
}

it.each([
  ['P2 1 1 9 1 P2 1 1 9 2', { maxError: 0 }],
  ['P2 1 1 9 1 P2 1 1 9 5', { maxError: 3 }],
  ['P2 1 1 9 1', { problem: 'Not comparable' }],
  ['P2 1 1 9 1 P2 1 1 9 2 P2 1', { problem: 'Not comparable' }],
])("judges every image of a file for a thumbnail's verdict against %j", async (reference, verdict) => {
  expect(await thumbnailOf(['P2 1 1 9 1 P2 1 1 9 2', reference].map(sourceOf))).toMatchObject(verdict);
});
