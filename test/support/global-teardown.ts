export const started: { variable: string; server: { stop(): Promise<void> } }[] = [];

export default async function globalTeardown() {
  await Promise.all(
    started.splice(0).map(({ variable, server }) => {
      Reflect.deleteProperty(process.env, variable);
      return server.stop();
    }),
  );
}
