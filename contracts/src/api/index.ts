import type { z } from 'zod';
import { ACCESS_ROUTES } from './access';
import { CATALOG_ROUTES } from './catalogs';
import { DEFINITION_ROUTES } from './definitions';
import { FETCHING_ROUTES } from './fetching';
import { IMPORT_ROUTES } from './imports';
import { OFFER_ROUTES } from './offers';
import { OPERATION_ROUTES } from './operations';
import { REVIEW_ROUTES } from './review';

export * from './access';
export * from './catalogs';
export * from './definitions';
export * from './import-view';
export type * from './definition-changes';
export * from './offers';
export * from './rehearsal';
export * from './operations';
export * from './review';
export { errorSchema, MEDIA_TYPES, PAGE_ITEMS_MAX } from './route';
export type { DownloadFormat, ErrorBody, Mistake, Page, Permission, Route } from './route';

/** The whole API. Validation, permissions, OpenAPI and the client's types all come from here. */
export const ROUTES = {
  ...DEFINITION_ROUTES,
  ...IMPORT_ROUTES,
  ...REVIEW_ROUTES,
  ...FETCHING_ROUTES,
  ...CATALOG_ROUTES,
  ...OFFER_ROUTES,
  ...OPERATION_ROUTES,
  ...ACCESS_ROUTES,
};

export type Routes = typeof ROUTES;
export type RouteKey = keyof Routes;

/** The keys of the routes that have this shape. */
export type RoutesWith<Shape> = { [Key in RouteKey]: Routes[Key] extends Shape ? Key : never }[RouteKey];

/** What a caller sends, and what a command gets once defaults are filled in. */
export type InputOf<Key extends RouteKey> = z.input<Routes[Key]['input']>;
export type ParsedInputOf<Key extends RouteKey> = z.output<Routes[Key]['input']>;

/** The JSON answer, or one server-sent event. */
export type AnswerOf<Key extends RouteKey> = Routes[Key] extends
  { answer: infer Schema } | { serverSentEvents: infer Schema }
  ? z.output<Schema>
  : never;
