import type { Project } from '../project/project';
import { projectReference } from '../project/reference';

export const taskType = 'cuda';
export const taskActions = ['build', 'rebuild', 'clean', 'run'] as const;
export type TaskAction = (typeof taskActions)[number];

export function actionsOf({ type }: Project): TaskAction[] {
  return taskActions.filter((action) => action !== 'run' || type === 'exe');
}

/** The tasks of a project that the extension carries out. */
export function cudaTasks(project: Project, name: string, folder: string): Record<string, unknown>[] {
  return actionsOf(project).map((action) => ({
    label: `${taskType}: ${action} ${name}`,
    type: taskType,
    action,
    project: projectReference(project, folder),
    ...(action === 'build' && { group: 'build' }),
    problemMatcher: [],
  }));
}

/** Whether a task holds nothing but what `cudaTasks` writes. */
export function isUntouchedCudaTask({ label, action, group = 'build', ...rest }: Record<string, unknown>): boolean {
  return (
    String(label).startsWith(`${taskType}: ${String(action)} `) &&
    group === 'build' &&
    Object.keys(rest).every((name) => ['type', 'project', 'problemMatcher', 'detail'].includes(name))
  );
}
