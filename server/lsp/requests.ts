import { LSPErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { messageOf, UserError } from '../errors';
import { generateTasksMethod } from '../export/request';
import type { TasksRequest } from '../export/tasks';

/** The requests that are not about a document. */
export function registerRequests(connection: Connection, isTrusted: () => boolean): void {
  connection.onRequest(generateTasksMethod, async (given: Partial<TasksRequest> | undefined) => {
    try {
      const { folder, text = '', form = 'cuda', toolchain = {}, options } = given ?? {};
      if (typeof folder !== 'string') throw new UserError('The request needs the path of a folder.');
      if (form === 'nvcc' && !isTrusted()) throw new UserError('Trust this workspace to generate nvcc tasks.');
      const { generateTasks } = await import('../export/tasks');
      return await generateTasks({
        folder,
        text,
        form,
        toolchain,
        options: { configuration: 'release', architectures: 'auto', ...options },
      });
    } catch (error) {
      return new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
    }
  });
}
