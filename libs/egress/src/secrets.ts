const PREFIX = 'FEEDWRIGHT_SECRET_';

export type Secrets = (tenant: string, name: string) => string;

export class SecretMissing extends Error {}

/**
 * The tenant's part never holds "_", and keeps apart names that differ only in case or punctuation: any
 * character but a small letter or a digit becomes "x" and its code. So no two tenants share a variable.
 */
export function secretVariable(tenant: string, name: string): string {
  const owner = tenant.replace(/./gs, (character) =>
    /[a-z\d]/.test(character) ? character.toUpperCase() : `x${character.charCodeAt(0).toString(16)}`,
  );
  return `${PREFIX}${owner}_${name.toUpperCase().replaceAll('-', '_')}`;
}

export function secretsIn(env: Record<string, string | undefined>): Secrets {
  return (tenant, name) => {
    const variable = secretVariable(tenant, name);
    const secret = env[variable];
    if (!secret) throw new SecretMissing(`A secret is missing: the variable ${variable} is not set.`);
    return secret;
  };
}
