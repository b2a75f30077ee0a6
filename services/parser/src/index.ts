export { expectFile, parseFile } from './parse-file';
export { parser } from './parser';
export { sampleFile } from './sample-file';
