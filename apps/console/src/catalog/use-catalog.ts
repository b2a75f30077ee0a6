import type { CatalogDefinition } from '@feedwright/client';
import { useAnswer } from '../api/queries';

export const useCatalog = (name: string): CatalogDefinition | undefined =>
  useAnswer('GET /v1/catalogs', {}).data?.items.find((catalog) => catalog.name === name)?.definition;
