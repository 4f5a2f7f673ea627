/** Links a listing's lines and the source's, both ways. */
import * as vscode from 'vscode';
import { runsFrom, type Listing } from '../../server/analysis/listing/annotate';
import { listingScheme } from './contributions';
import { own } from './shared';

/** By URI. */
export const shownListings = new Map<string, Listing>();

const highlight = own(
  vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px dotted',
    outlineColor: new vscode.ThemeColor('contrastActiveBorder'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.findMatchForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
  }),
);

const listingIn = ({ uri }: vscode.TextDocument): Listing | undefined => shownListings.get(uri.toString());

/** The lines of `other` that belong to the cursor's line in `from`. */
function counterparts(from: vscode.TextEditor, other: vscode.TextDocument): [number, number][] {
  const { line } = from.selection.active;
  const [origins, listing] = [listingIn(from.document)?.origins[line], listingIn(other)];
  if (!listing)
    return (origins ?? []).filter(({ file }) => file === other.uri.fsPath).map(({ line }) => [line - 1, line - 1]);
  const origin = origins ? origins[0] : { file: from.document.uri.fsPath, line: line + 1 };
  return origin ? runsFrom(listing, origin.file, origin.line) : [];
}

export function followCursor(from: vscode.TextEditor): void {
  for (const editor of vscode.window.visibleTextEditors) {
    const ranges = counterparts(from, editor.document).map(([first, last]) => new vscode.Range(first, 0, last, 0));
    editor.setDecorations(highlight, ranges);
    const isInView = ranges.some((range) => editor.visibleRanges.some((visible) => visible.intersection(range)));
    if (editor !== from && ranges[0] && !isInView) editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
  }
}

own(
  vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
    if (shownListings.size > 0 && textEditor === vscode.window.activeTextEditor) followCursor(textEditor);
  }),
);
const followActive = (): void => vscode.window.activeTextEditor && followCursor(vscode.window.activeTextEditor);
own(vscode.window.onDidChangeVisibleTextEditors(followActive));
own(vscode.workspace.onDidChangeTextDocument(({ document }) => listingIn(document) && followActive()));
own(
  vscode.languages.registerDefinitionProvider(
    { scheme: listingScheme },
    {
      provideDefinition: (document, position) =>
        listingIn(document)
          ?.origins[position.line]?.slice(0, 1)
          .map(({ file, line }) => new vscode.Location(vscode.Uri.file(file), new vscode.Position(line - 1, 0))),
    },
  ),
);
