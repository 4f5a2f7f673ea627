/** Reads `compute-sanitizer --xml`, which has a record for each thread, into one fault for each site. */
import { XMLParser } from 'fast-xml-parser';
import { messageOf, UserError } from '../errors';

export interface Frame {
  func?: string;
  path?: string;
  line?: string;
}

export interface Fault {
  text: string;
  severity: 'error' | 'warning';
  /** Innermost first. The device's is empty for a fault of a call on the host. */
  deviceStack: Frame[];
  hostStack: Frame[];
  /** For a race: what each side does, and where the other one is. */
  race?: { access: string; otherAccess: string; other: Frame };
  /** Each as "thread (1,0,0) of block (0,0,0)", in the order reported. */
  threads: Set<string>;
  records: number;
}

type Index = Partial<Record<'x' | 'y' | 'z', string>>;
interface Access {
  access?: string;
  direction?: string;
  threadIdx?: Index;
  where?: Frame;
}
interface SanitizerRecord {
  kind?: string;
  level?: string;
  who?: { threadIdx?: Index; blockIdx?: Index };
  what?: {
    text?: string;
    type?: string;
    result?: string;
    common?: { blockIdx?: Index };
    thread0?: Access;
    thread1?: Access;
    source?: Access;
    destination?: Access[];
  };
  where?: Frame;
  deviceStack?: { frame?: Frame[] };
  /** Left as text: it is most of a record, and needed once for each site. */
  hostStack?: string;
}

const parser = new XMLParser({
  parseTagValue: false,
  isArray: (name) => ['record', 'frame', 'destination'].includes(name),
  stopNodes: ['ComputeSanitizerOutput.record.hostStack'],
});

function recordsIn(xml: string): SanitizerRecord[] {
  // A tool that was killed leaves its last record open.
  const end = xml.lastIndexOf('</record>');
  if (end < 0) return [];
  try {
    const whole = `${xml.slice(0, end)}</record></ComputeSanitizerOutput>`;
    return (parser.parse(whole) as { ComputeSanitizerOutput: { record: SanitizerRecord[] } }).ComputeSanitizerOutput
      .record;
  } catch (error) {
    throw new UserError(`compute-sanitizer's report cannot be read. ${messageOf(error)}`);
  }
}

const coordinates = ({ x, y, z }: Index): string => `(${x},${y},${z})`;
const threadName = (thread: Index | undefined, block: Index | undefined): string[] =>
  thread && block ? [`thread ${coordinates(thread)} of block ${coordinates(block)}`] : [];
const siteOf = ({ func, path, line }: Frame): string => (path ? `${path}:${line}` : (func ?? ''));

type Sighting = Pick<Fault, 'text' | 'deviceStack' | 'race'> & { threads: string[] };

function sightingsIn({ who, what = {}, where, deviceStack }: SanitizerRecord): Sighting[] {
  const first = what.thread0 ?? what.source;
  if (!first) {
    const text = [what.text, what.text === 'Barrier error' && what.type].filter(Boolean).join(': ');
    const stack = where ? [where, ...(deviceStack?.frame ?? [])] : [];
    return [{ text, deviceStack: stack, threads: threadName(who?.threadIdx, who?.blockIdx) }];
  }
  const accessOf = ({ access, direction }: Access): string => (access ?? direction ?? 'access').toLowerCase();
  const order = (side: Access): string => `${accessOf(side) === 'write' ? 0 : 1}${siteOf(side.where ?? {})}`;
  return (what.thread1 ? [what.thread1] : (what.destination ?? [])).map((second) => {
    // Either side may come first in time. The write is where the race is shown.
    const [one, other] = order(first) <= order(second) ? [first, second] : [second, first];
    return {
      text: 'Race in shared memory',
      deviceStack: [one.where ?? {}],
      race: { access: accessOf(one), otherAccess: accessOf(other), other: other.where ?? {} },
      threads: [one, other].flatMap(({ threadIdx }) => threadName(threadIdx, what.common?.blockIdx)),
    };
  });
}

/** After a kernel has been stopped for a fault, every later call fails with one of these errors. */
const aftermath = ['700', '714', '715', '716', '717', '718', '719'];

export function parseSanitizerReport(reports: string[]): Fault[] {
  const records = reports.flatMap(recordsIn);
  const hasDeviceFault = records.some(({ where }) => where);
  const faults = new Map<string, Fault>();
  for (const record of records) {
    if (record.kind === 'Api' && hasDeviceFault && aftermath.includes(record.what?.result ?? '')) continue;
    for (const { threads, ...sighting } of sightingsIn(record)) {
      const { text, deviceStack, race } = sighting;
      const site = deviceStack.length > 0 ? deviceStack.map(siteOf) : record.hostStack;
      const key = JSON.stringify([text, site, race && [race.access, race.otherAccess, siteOf(race.other)]]);
      const fault = faults.get(key) ?? {
        ...sighting,
        severity: 'error',
        hostStack: [],
        threads: new Set(),
        records: 0,
      };
      faults.set(key, fault);
      fault.records++;
      for (const thread of threads) fault.threads.add(thread);
      if (record.level) fault.severity = /^warn/i.test(record.level) ? 'warning' : 'error';
      if (fault.hostStack.length === 0 && record.hostStack)
        fault.hostStack = (parser.parse(record.hostStack) as { frame?: Frame[] }).frame ?? [];
    }
  }
  return [...faults.values()];
}
