/** Writes the schemas that other XML tools read, from each `schemas/*.generate.ts`. With --check, only compares. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';

async function main(): Promise<void> {
  for (const generator of globSync('schemas/*.generate.ts', { absolute: true })) {
    const { files } = (await import(pathToFileURL(generator).href)) as { files: Record<string, string> };
    for (const [name, content] of Object.entries(files)) {
      const file = path.join('schemas', name);
      if (existsSync(file) && readFileSync(file, 'utf8') === content) continue;
      if (process.argv.includes('--check'))
        throw new Error(`${file} is out of date. Run \`npx tsx scripts/schemas.ts\`.`);
      writeFileSync(file, content);
    }
  }
}

void main();
