import { extname } from 'node:path';
import fastifyStatic from '@fastify/static';
import swagger, { type StaticDocumentSpec } from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { Refusal } from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import type { FastifyInstance } from 'fastify';
import { openApiDocument } from './openapi';

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** The console at /, and the API's description at /openapi.json and /docs. None of them holds a tenant's data. */
export async function addSite(app: FastifyInstance): Promise<void> {
  // The plugin only passes the document on; its type is that of OpenAPI 3.0.
  const document = openApiDocument() as StaticDocumentSpec['document'];
  app.addHook(
    'onRequest',
    async (_request, reply) => void reply.header('content-security-policy', CONTENT_SECURITY_POLICY),
  );
  app.get('/openapi.json', async () => document);
  await app.register(swagger, { mode: 'static', specification: { document } });
  await app.register(swaggerUi, { routePrefix: '/docs', uiConfig: { layout: 'BaseLayout' } });

  await app.register(fastifyStatic, {
    root: packagePath('dist', 'console'),
    serve: false,
    suppressWarning: true,
  });
  app.setNotFoundHandler(async ({ method, url }, reply) => {
    const [path = ''] = url.split('?');
    if (method !== 'GET' && method !== 'HEAD') throw new Refusal('not_found', 'The API is under /v1.');
    // The console has addresses of its own, such as /imports/ID, which all load its one page.
    return reply.sendFile(extname(path) ? path : 'index.html');
  });
}
