import path from 'node:path';
import { createDisk } from '../../language/disk';
import { chooseRule, commandLineOf, loadRules, valuesFor } from '../../rules/command-line';
import { nameOf } from '../../rules/model';
import { parseXml } from '../../xml/parse';
import { readXmlText } from '../../xml/read';
import { parse, printJson, UsageError } from '../command';

export const help = `Usage: cuda-workbench rule render FILE [OPTIONS]

Prints the command line that MSBuild builds from a rule file. Values start from the .props file of the same name.

  --rule NAME            the rule to render (default: the first)
  --set NAME=VALUE       set a property, CommandLineTemplate or AdditionalOptions; an empty value unsets it
  --configuration NAME   the configuration for the .props file's conditions (default: Debug)
  --no-props             ignore the .props file
  --json                 print {rule, commandLine}`;

export function run(args: string[]): number {
  const { values: options, positionals } = parse(args, {
    rule: { type: 'string' },
    set: { type: 'string', multiple: true },
    configuration: { type: 'string' },
    'no-props': { type: 'boolean' },
    json: { type: 'boolean' },
  });
  const [action, given, ...extra] = positionals;
  if (action !== 'render') throw new UsageError(action ? `Unknown action "${action}".` : 'Name an action.');
  if (!given || extra.length > 0) throw new UsageError('Name one rule file.');
  const assignments = (options.set ?? []).map(readAssignment);

  const document = parseXml(readXmlText(given));
  const file = loadRules({ file: options['no-props'] ? undefined : path.resolve(given), document, disk: createDisk() });
  const rule = chooseRule(file, options.rule);
  const { commandLine, warnings } = commandLineOf(
    file,
    rule,
    valuesFor(file, rule, assignments, options.configuration),
  );
  for (const warning of warnings) console.error(`warning: ${warning}`);
  if (options.json) printJson({ rule: nameOf(rule), commandLine });
  else process.stdout.write(`${commandLine}\n`);
  return 0;
}

function readAssignment(text: string): [string, string] {
  const sign = text.indexOf('=');
  if (sign < 1) throw new UsageError(`--set takes NAME=VALUE, not "${text}".`);
  return [text.slice(0, sign), text.slice(sign + 1)];
}
