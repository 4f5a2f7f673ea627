import { CudaDebugSession } from './session';

const session = new CudaDebugSession();
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => session.shutdown());
session.start(process.stdin, process.stdout);
// The library would tell the editor that it cannot write to the editor, and so go round without end.
session.removeAllListeners('error').on('error', () => session.shutdown());
