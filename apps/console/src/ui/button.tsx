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

export function Button({
  variant = 'plain',
  icon: Icon,
  children,
  ...props
}: Look & Omit<ButtonProps, 'children'>): ReactNode {
  return (
    <AriaButton {...props} className={`button ${variant}`}>
      {props.isPending ? <LoaderCircle className="spinning" /> : Icon && <Icon />}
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
