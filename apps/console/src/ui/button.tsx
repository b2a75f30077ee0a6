import './button.css';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components/Button';
import { Link } from 'wouter';

interface Look {
  variant?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  children?: ReactNode;
}

/** React Aria's own `isPending` leaves behind announcements that name elements which are gone. */
export function Button({
  variant = 'plain',
  icon: Icon,
  isPending,
  onPress,
  children,
  ...props
}: Look & Omit<ButtonProps, 'children'>): ReactNode {
  return (
    <AriaButton
      {...props}
      aria-disabled={isPending || undefined}
      onPress={isPending ? undefined : onPress}
      className={`button ${variant}`}
    >
      {isPending ? <LoaderCircle className="spinning" /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

export function LinkButton({
  variant = 'plain',
  icon: Icon,
  children,
  href,
}: Look & { href: string }): ReactNode {
  return (
    <Link href={href} className={`button ${variant}`}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
