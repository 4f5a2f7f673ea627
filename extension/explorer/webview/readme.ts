import purifier from 'dompurify';
import { marked } from 'marked';
import { element } from '../../platform/webview/dom';
import type { Details } from '../protocol';

const allowed = {
  ALLOWED_TAGS:
    'a b blockquote br code del em h1 h2 h3 h4 h5 h6 hr i li ol p pre strong table tbody td th thead tr ul'.split(' '),
  ALLOWED_ATTR: ['href', 'start'],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

/** A README as prose and links only. VS Code opens web links; `openFile` is given the relative ones. */
export function renderReadme(
  { text, isMarkdown }: NonNullable<Details['readme']>,
  openFile: (href: string) => void,
): Node {
  if (!isMarkdown) return element('pre', {}, text);
  const content = purifier.sanitize(marked.parse(text, { async: false }), { ...allowed, RETURN_DOM_FRAGMENT: true });
  if (!content) return element('pre', {}, text);
  for (const link of content.querySelectorAll('a')) {
    const href = link.getAttribute('href') ?? '';
    if (/^https?:/i.test(href)) continue;
    if (/^($|[#/]|[\w+.-]+:)/.test(href)) link.replaceWith(...link.childNodes);
    link.onclick = (event) => {
      event.preventDefault();
      event.stopPropagation();
      openFile(href);
    };
  }
  return content;
}
