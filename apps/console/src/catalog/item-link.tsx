import { keyInWords } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { itemAddress, type ItemName } from '../shell/addresses';

export function ItemLink({ item }: { item: ItemName }): ReactNode {
  return (
    <Link href={itemAddress(item)} className="name-link">
      <bdi>{keyInWords(item.key)}</bdi>
    </Link>
  );
}
