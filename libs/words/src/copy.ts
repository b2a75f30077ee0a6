/** For a database that was restored somewhere else than where its backup was made. */
export const COPY_WORDS = {
  title: 'This database is a copy',
  meaning: 'It sends nothing to subscribers and pulls no source, because the original may still be doing so.',
  advice:
    'If it replaces the original, stop that one and have the operator run "feedwright take-over". If it is for testing, leave it as it is.',
};
