export { freePort } from '../../infra/ports';
export { findProgram } from '../../infra/programs';
export { startServerProcess } from '../../infra/server-process';
