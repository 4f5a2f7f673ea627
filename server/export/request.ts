/** The language server's request that takes a `TasksRequest` and gives `GeneratedTasks`. */
export const generateTasksMethod = 'cudaWorkbench/generateTasks';
