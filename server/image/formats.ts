export const imageExtensions = ['ppm', 'pgm', 'pbm', 'pnm', 'pam', 'pfm', 'flo'];

export const formatNames = {
  P1: 'plain PBM',
  P2: 'plain PGM',
  P3: 'plain PPM',
  P4: 'PBM',
  P5: 'PGM',
  P6: 'PPM',
  P7: 'PAM',
  PF: 'colour PFM',
  Pf: 'gray PFM',
  flo: 'Middlebury optical flow',
};

export type Format = keyof typeof formatNames;

export function isPlain(format: Format): boolean {
  return format === 'P1' || format === 'P2' || format === 'P3';
}

export function isImageName(name: string): boolean {
  return imageExtensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}
