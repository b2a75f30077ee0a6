import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button';

/** A page on plain HTTP has no `navigator.clipboard`, but may still answer the copy command. */
function copy(text: string): boolean {
  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

export function CopyButton({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const [isCopied, setCopied] = useState<boolean>();
  return (
    <div className="row">
      <Button icon={isCopied ? Check : Copy} onPress={() => setCopied(copy(text))}>
        {children}
      </Button>
      <span role="status" className="muted">
        {isCopied !== undefined && (isCopied ? 'Copied.' : 'The browser refused. Copy it by hand.')}
      </span>
    </div>
  );
}
