/** A stored file of JSON or XML pages starts with this and the format. docs/stored-formats.md has the rest. */
export const PAGES_MARK = 'feedwright-pages/1';
export const PAGES_END = '\nend\n';
