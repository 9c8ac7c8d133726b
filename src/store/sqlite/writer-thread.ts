import { answerRequests } from '../../threads/thread.js';
import { buffersOf, isBinaryRows, pack } from '../packed-rows.js';
import { type Call, perform, type ThreadSetup } from './channel.js';
import { Connection } from './connection.js';

answerRequests(({ path, settings }: ThreadSetup) => {
  let connection: Connection | undefined;
  let failure: unknown;
  return (call: Call) => {
    // After a full disk SQLite has rolled back, and would commit each of the writes still queued on its own.
    if (failure && call[0] !== 'rollback' && call[0] !== 'close') throw failure;
    const wasWriting = connection?.database.inTransaction;
    try {
      if (!connection) (connection = new Connection(path, true)).database.exec(settings);
      const result = perform(connection, call);
      return isBinaryRows(result) ? pack(result) : result;
    } catch (error) {
      if (wasWriting) failure = error;
      throw error;
    }
  };
}, buffersOf);
