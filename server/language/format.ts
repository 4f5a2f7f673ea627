import { lineEndOf, sortEdits } from '../xml/edits';
import { attributeOf, type Edit, type Span, type XmlDocument, type XmlElement } from '../xml/tree';

/**
 * Puts each element on a line of its own, indented by `unit` for each level. Only white space between elements
 * changes: tags, text, CDATA and comments stay as they are written, and so does one blank line where there were any.
 */
export function format({ text, root, markup, problems }: XmlDocument, unit: string): Edit[] {
  if (!root || problems.length > 0) return [];
  const lineEnd = lineEndOf(text);
  const edits: Edit[] = [];
  let position = text.startsWith('\ufeff') ? 1 : 0;
  let next = 0;

  const startLine = ({ start, end }: Span, depth: number, mayTrail = false): void => {
    const gap = text.slice(position, start);
    const breaks = Math.min(2, gap.split(/\r\n|\n|\r/).length - 1);
    const isFirst = depth === 0 && !text.slice(0, position).trim();
    const wanted = isFirst ? '' : lineEnd.repeat(breaks || 1) + unit.repeat(depth);
    if (gap !== wanted && !(mayTrail && breaks === 0 && !isFirst))
      edits.push({ start: position, end: start, text: wanted });
    position = end;
  };
  const placeMarkup = (before: number, depth: number): void => {
    for (let item = markup[next]; item && item.start < before; item = markup[++next]) {
      if (item.start >= position) startLine(item, depth, item.kind === 'comment');
    }
  };
  const place = (element: XmlElement, depth: number): void => {
    const { start, end, startTag, endTag, children } = element;
    placeMarkup(start, depth);
    startLine(startTag, depth);
    if (endTag && !isKept(text, element)) {
      for (const child of children) place(child, depth + 1);
      placeMarkup(endTag.start, depth + 1);
      startLine(endTag, depth);
    }
    position = end;
  };

  place(root, 0);
  placeMarkup(text.length, 0);
  return sortEdits(edits);
}

/** Whether the white space inside the element may be part of a value. */
function isKept(text: string, element: XmlElement): boolean {
  if (element.textRuns.length > 0 || attributeOf(element, 'xml:space')?.value === 'preserve') return true;
  const { startTag, endTag, children } = element;
  const starts = [startTag.end, ...children.map(({ end }) => end)];
  const gaps = starts.map((start, index) => text.slice(start, (children[index] ?? endTag)?.start));
  if (gaps.some((gap) => gap.includes('<![CDATA['))) return true;
  return children.length === 0 && !gaps.some((gap) => /[\r\n]/.test(gap));
}
