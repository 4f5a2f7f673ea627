import type { Source } from '../language/language';
import { loadNvccOptions } from '../toolchain/options';
import { checkCategories } from './checks/categories';
import { checkFileNames, checkNames } from './checks/names';
import { checkNvcc } from './checks/nvcc';
import { checkProps } from './checks/props';
import { checkRendering } from './checks/rendering';
import { checkDeclaredTasks, checkTask } from './checks/task';
import { checkWording } from './checks/wording';
import { contextOf, type FileContext } from './context';
import { finding, type Finding } from './findings';

export async function checkRuleFile(source: Source): Promise<Finding[]> {
  const file = contextOf(source);
  const cudaRules = file.contexts.filter(({ isCuda }) => isCuda);
  const options = await loadNvccOptions(cudaRules.length > 0 ? source.toolchain?.toolkit : undefined);
  const cudaFindings = cudaRules.flatMap((context) => [
    ...checkNvcc(file.document, context, options),
    ...checkWording(context, options),
  ]);
  const canTrustModel = !file.isLegacy && !file.loadErrors.some(losesName);
  return [...file.loadErrors, ...(canTrustModel ? checkLoaded(file) : []), ...cudaFindings];
}

/** What failed to load is missing from the model, so a name that seems absent would be a false finding. */
function losesName({ code, fixes = [] }: Finding): boolean {
  return code === 'rule-unknown-attribute' ? fixes.length > 0 : /-(element|namespace|extension)$/.test(code);
}

function checkLoaded(file: FileContext): Finding[] {
  const { document, companions, contexts } = file;
  return [
    ...companions.faults.map((fault) =>
      finding('rule-unreadable-companion', document.root?.nameSpan ?? { start: 0, end: 0 }, fault),
    ),
    ...checkDeclaredTasks(file),
    ...checkFileNames(file),
    ...contexts.flatMap((context) => [
      ...checkTask(context),
      ...checkNames(context),
      ...checkCategories(document, context.rule),
      ...checkRendering(context),
      ...checkProps(context),
    ]),
  ];
}
