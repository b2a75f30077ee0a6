import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 400;

/** The text as it was when typing last paused. */
export function useAfterPause(typed: string): string {
  const [text, setText] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return text;
}
