import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Empty } from '../ui/states';

/** Without it, a fault in one page would leave the whole window blank. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError = (): { crashed: boolean } => ({ crashed: true });

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    const reload = <Button onPress={() => location.reload()}>Reload</Button>;
    return (
      <Empty icon={CircleAlert} title="This page could not be shown" action={reload}>
        Your imports and your catalog are not affected.
      </Empty>
    );
  }
}
