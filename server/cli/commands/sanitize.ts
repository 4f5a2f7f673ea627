import { sanitizerTools, type SanitizerTool } from '../../analysis/choices';
import { sanitizeProgram } from '../../analysis/sanitize';
import { analysisFlags, analysisHelp, buildAndAnalyse } from '../analysing';
import { parse, printJson, splitAtDashes, UsageError } from '../command';

export const help = `Usage: cuda-workbench sanitize PATH [--tool T[,…]] [--leaks] [options] [build options] [-- ARGS]

Builds a project and runs it under compute-sanitizer. Exits with 1 if there is a finding, or the program fails.

  --tool LIST              of ${sanitizerTools.join(', ')} (default: all)
  --leaks                  have memcheck report device memory that is never freed
${analysisHelp}`;

const flags = { ...analysisFlags, tool: { type: 'string', multiple: true }, leaks: { type: 'boolean' } } as const;

function toolsNamed(name: string): readonly SanitizerTool[] {
  const tools = sanitizerTools.filter((tool) => name === tool || name === 'all');
  if (tools.length === 0) throw new UsageError(`"${name}" is not one of ${sanitizerTools.join(', ')}.`);
  return tools;
}

export function run(all: string[]): Promise<number> {
  const [own, args] = splitAtDashes(all);
  const parsed = parse(own, flags);
  const { tool = ['all'], leaks, json } = parsed.values;
  const tools = [...new Set(tool.flatMap((list) => list.split(',')).flatMap(toolsNamed))];
  return buildAndAnalyse('compute-sanitizer', parsed, args, async (build, options) => {
    const tell = json ? console.error : console.log;
    const { diagnostics, exitCode } = await sanitizeProgram(build, { ...options, tools, leaks, tell });
    if (json) printJson(diagnostics);
    return diagnostics.length === 0 && exitCode === 0 ? 0 : 1;
  });
}
