import type { Tone } from '../../server/image/display';
import type { Raster, Samples, Shape } from '../../server/image/raster';
import type { Problem } from '../../server/image/scanner';

/** One image of a file or buffer. A large one comes as a preview, and the page then reads its samples in bands. */
export interface Picture {
  name: string;
  description: string;
  comments: string[];
  problems: Problem[];
  /** How many images the source holds. */
  frames: number;
  /** Absent where the problems leave nothing to show. */
  pixels?: { shape: Shape; preview: Raster; step: number };
}

export interface GalleryItem {
  name: string;
  group: string;
  reference?: string;
}

export interface Thumbnail {
  image?: { width: number; height: number; rgba: Uint8ClampedArray<ArrayBuffer> };
  /** Against the item's reference. */
  maxError?: number;
  /** Why the item cannot be shown or compared. */
  problem?: string;
}

export type ToPage =
  | { type: 'gallery'; items: GalleryItem[] }
  | { type: 'thumbnail'; item: number; thumbnail: Thumbnail }
  | { type: 'show'; id: number; item: number; frame: number; pictures: Picture[]; comparable: boolean }
  | { type: 'band'; id: number; side: number; start: number; samples: Samples };

export type ToHost =
  | { type: 'resend' }
  | { type: 'select'; item: number; frame: number }
  | { type: 'read'; id: number; side: number; start: number; end: number }
  | { type: 'compare' }
  | { type: 'export'; tone: Tone; difference?: { tolerance: number; high: number } };
