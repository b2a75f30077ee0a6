export const FORMAT_PROBLEMS = {
  'file.unknown_format': 'The content is not a format that Feedwright reads.',
} as const;
