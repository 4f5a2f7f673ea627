import { CudaDebugSession } from './session';

const session = new CudaDebugSession();
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => session.shutdown());
session.start(process.stdin, process.stdout);
