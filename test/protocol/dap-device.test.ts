import { describe, onTestFinished, test } from 'vitest';
import { startAdapter } from '../support/dap';
import { replayFolder } from '../support/debug-replay';
import { scenarios } from '../support/debug-scenarios';
import { tempFolder } from '../support/files';

describe('on the answers that cuda-gdb gave on a GPU', () => {
  test.each(Object.keys(scenarios))('%s', async (name) => {
    const { configuration, env } = replayFolder(tempFolder(), name);
    const session = startAdapter({ env });
    onTestFinished(() => session.close());
    await scenarios[name](session, configuration);
  });
});
