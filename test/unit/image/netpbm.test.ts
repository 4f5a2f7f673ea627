import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { compare } from '../../../server/image/compare';
import { decodeImages } from '../../../server/image/decode';
import { defaultDisplay, toneOf } from '../../../server/image/display';
import { finish } from '../../../server/image/work';
import { encodePng } from '../../../server/png/encode';
import { corpus, hasCorpus, tempFolder } from '../../support/files';
import { bytesOf, netpbm, netpbmSamples, rasterOf } from '../../support/images';

const noise = (maxval, seed = 1) => netpbm('pgmnoise', [`-maxval=${maxval}`, `-randomseed=${seed}`, '13', '7']);

function stack(maxval, depth, type, seed = 0) {
  const planes = Object.fromEntries(Array.from({ length: depth }, (_, n) => [`${n}.pgm`, noise(maxval, seed + n + 1)]));
  const folder = tempFolder(planes);
  return netpbm('pamstack', [`-tupletype=${type}`, ...Object.keys(planes).map((name) => path.join(folder, name))]);
}

function expectSameSamples(file) {
  const { images, problems } = decodeImages(file);
  expect(problems).toEqual([]);
  expect(images[0].raster.samples.join()).toBe(netpbmSamples(file).join());
  return images[0].header.format;
}

describe('samples equal those of Netpbm', () => {
  it.each([2, 100, 255, 256, 1023, 65535])('with maxval %i', (maxval) => {
    const [gray, colour] = [noise(maxval), netpbm('pamtopnm', [], stack(maxval, 3, 'RGB'))];
    const plain = [gray, colour].map((file) => netpbm('pamtopnm', ['-plain'], file));
    const files = [...plain, gray, colour, stack(maxval, 2, 'GRAYSCALE_ALPHA'), stack(maxval, 5, 'BANDS')];
    expect(files.map(expectSameSamples).join()).toBe('P2,P3,P5,P6,P7,P7');
  });

  it('in bitmaps', () => {
    const pam = netpbm('pamthreshold', ['-simple'], noise(255));
    const files = [netpbm('pamtopnm', ['-plain'], pam), netpbm('pamtopnm', [], pam), pam];
    expect(files.map(expectSameSamples).join()).toBe('P1,P4,P7');
  });

  it.each(['big', 'little'])('in %s-endian PFM', (endian) => {
    for (const source of [noise(1000), stack(1000, 3, 'RGB')]) {
      const raster = rasterOf(netpbm('pamtopfm', [`-endian=${endian}`], source));
      expect(Array.from(raster.samples, (value) => Math.round(value * 1000))).toEqual(netpbmSamples(source));
    }
  });

  it.each([
    'P2#a\n2#b\n1 #c\n9#d\n1#e\n2\n',
    'P5 2 1 255#comment\n\n ',
    'P5 2 1 255\r\n ',
    'P5 2 1 255\n#\n',
    'P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\r\nA',
    'P7\r\nWIDTH 1\r\nHEIGHT 1\r\nDEPTH 1\r\nMAXVAL 255\r\nENDHDR\r\n\n',
    'P1 2 2 0#c\n110\n',
  ])('with the comments and white space of %j', (text) => void expectSameSamples(bytesOf(text)));

  it.skipIf(!hasCorpus)('in the corpus', () => {
    const folder = path.join(corpus, 'images');
    const formats = fs.readdirSync(folder).map((name) => expectSameSamples(fs.readFileSync(path.join(folder, name))));
    expect(formats).toContain('P6');
  });
});

it.each([
  [255, 3, 'RGB', 255],
  [100, 1, 'GRAYSCALE', 255],
  [255, 2, 'GRAYSCALE_ALPHA', 255],
  [65535, 1, 'GRAYSCALE', 65535],
  [65535, 3, 'RGB', 65535],
  [65535, 4, 'RGB_ALPHA', 65535],
  [1023, 2, 'GRAYSCALE_ALPHA', 65535],
])('writes a PNG that Netpbm reads back, from maxval %i with %i channels', (maxval, depth, type, white) => {
  const file = stack(maxval, depth, type);
  const raster = rasterOf(file);
  const png = encodePng(raster, toneOf(defaultDisplay, [{ shape: raster }], raster));
  const read = netpbm('pngtopam', raster.alpha ? ['-alphapam'] : [], png);
  expect(netpbmSamples(read)).toEqual(netpbmSamples(netpbm('pamdepth', [`${white}`], file)));
});

it('finds the PSNR that pnmpsnr does', () => {
  const files = { a: noise(1023, 1), b: noise(1023, 2) };
  const folder = tempFolder(files);
  const expected = Number(netpbm('pnmpsnr', ['-machine', `${folder}/a`, `${folder}/b`]));
  expect(finish(compare(rasterOf(files.a), rasterOf(files.b), 0)).psnr).toBeCloseTo(expected, 1);
});
