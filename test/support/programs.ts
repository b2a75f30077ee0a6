export { accepts, freePort } from '../../infra/ports';
export { findProgram, javaFor } from '../../infra/programs';
export { startServerProcess } from '../../infra/server-process';
