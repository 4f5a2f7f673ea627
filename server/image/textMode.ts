import type { Header } from './header';
import { bytesPerRow } from './raw';
import { carriageReturn, lineFeed, type Scanner } from './scanner';

/**
 * Windows ends a binary file's header with CR LF, and in text mode it puts a CR before every LF among the samples too.
 * By the format's rules the header's LF would be the first sample, so that reading stands unless the file's size, or
 * CR LF earlier in the header, speaks against it. Moves the scanner to the true samples.
 */
export function undoTextMode(scanner: Scanner, header: Header, headerStart: number): void {
  const { bytes, at } = scanner;
  const expected = bytesPerRow(header) * header.height;
  if (header.format === 'flo' || bytes[at - 1] !== carriageReturn || bytes[at] !== lineFeed) return;
  // The lines of a PAM header end at LF, so there a CR is only white space.
  const pam = header.format === 'P7';
  if (pam) scanner.at++;
  else if (bytes.length - at === expected) return;

  const headerBytes = bytes.subarray(headerStart, at);
  const windowsHeader = headerBytes.includes(lineFeed);
  if (!withoutCarriageReturns(headerBytes)) return;
  const rest = bytes.subarray(at + 1);
  const repaired = rest.length === expected ? undefined : withoutCarriageReturns(rest);
  if (!windowsHeader && (repaired ?? rest).length !== expected) return;

  scanner.at = at + 1;
  if (!repaired || repaired.length === rest.length) {
    if (pam) return;
    const message = 'The header ends in CR LF. Other programs will take the LF for the first sample.';
    scanner.problems.push({ severity: 'warning', message, offset: at });
    return;
  }
  scanner.bytes = new Uint8Array(scanner.at + repaired.length);
  scanner.bytes.set(repaired, scanner.at);
  const message =
    'The file was written in text mode, which put a CR before every LF byte. They are left out here; open the file with "wb" to write it.';
  scanner.problems.push({ severity: 'warning', message, offset: at });
}

/** The bytes with each CR LF made LF, or nothing if an LF stands alone. */
function withoutCarriageReturns(bytes: Uint8Array): Uint8Array | undefined {
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === lineFeed) {
      if (bytes[at - 1] !== carriageReturn) return undefined;
      length--;
    }
    kept[length++] = bytes[at] as number;
  }
  return kept.subarray(0, length);
}
