import { workerData } from 'node:worker_threads';

const CHECK_MS = 500;

// A job or a query can hold the main thread for hours, and a server that has been killed cannot end it.
setInterval(() => {
  if (process.ppid !== workerData) process.kill(process.pid, 'SIGKILL');
}, CHECK_MS);
