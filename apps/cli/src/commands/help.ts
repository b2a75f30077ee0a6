/** For `addHelpText('after', …)`. */
export const examples = (...commands: string[]): string =>
  `\nExamples:\n${commands.map((command) => `  feedwright ${command}`).join('\n')}`;
