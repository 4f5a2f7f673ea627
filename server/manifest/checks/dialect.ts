import { flatElements } from '../../../schemas/manifest';
import type { Finding, Fix } from '../../language/language';
import type { Context } from '../context';
import { containerOf, convertToNested } from '../convert';
import { isFlat } from '../dialect';

export function checkDialect(context: Context): Finding[] {
  const { document } = context;
  const { root } = document;
  if (!root) return [];
  if (isFlat(document)) {
    const message = 'This manifest is in the flat dialect of CUDA 6.0 and before. It needs no converting to be built.';
    const fixes = [{ title: 'Convert to the nested dialect', edits: () => convertToNested(context) }];
    return [{ ...root.nameSpan, severity: 'hint', code: 'flat-dialect', message, fixes }];
  }
  const strays = root.children.filter(({ name }) => flatElements.has(name));
  const moves = new Map<string | undefined, Fix>();
  return strays.map((element) => {
    const container = containerOf(element);
    const cure = container
      ? `Its content belongs in <${container}>.`
      : `Did you mean <${element.name.replace('no-', '').replace('-', '_')}>?`;
    const fix = moves.get(container) ?? {
      title: container ? `Move into <${container}>` : 'Write it in the nested dialect',
      edits: () =>
        convertToNested(
          context,
          strays.filter((stray) => containerOf(stray) === container),
        ),
    };
    moves.set(container, fix);
    return {
      ...element.nameSpan,
      severity: 'warning',
      code: 'misplaced-element',
      message: `Only the flat dialect has <${element.name}> below the root. ${cure}`,
      fixes: [fix],
    };
  });
}
