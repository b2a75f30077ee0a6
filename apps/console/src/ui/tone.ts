/** What a colour means. tokens.css turns it into --tone, --wash and --mark. */
export type Tone = 'plain' | 'good' | 'info' | 'warn' | 'bad';
