/** Sets up the tools and runs every check. Arguments go to vitest. */
import { run, runMain, runScript } from './run';
import { searchPath, setUpTools, toolNames } from './tools';

runMain(() => {
  setUpTools(toolNames);
  process.env.PATH = searchPath;
  runScript('contributions', '--check');
  for (const script of ['lint', 'typecheck', 'build']) run('npm', ['run', script]);
  run('vitest', ['run', ...process.argv.slice(2)]);
});
