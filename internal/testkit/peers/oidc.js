// Runs oidc-provider and an MCP server that takes its tokens. Each line on standard input is a JSON object of settings,
// and is answered with the provider's counts.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

import Provider, { errors } from "oidc-provider";

import { errorPage, withPages } from "./oidc-pages.js";
import { scope, whoamiServer } from "./oidc-whoami.js";

const day = 24 * 60 * 60;
const settings = { accessSeconds: 3600 };
const counts = { refreshes: 0, refusedGrants: 0, revokedGrants: 0 };

async function listen() {
  const server = createServer().listen(0);
  await once(server, "listening");
  return [server, `http://127.0.0.1:${server.address().port}`];
}

const [authServer, issuer] = await listen();
const [mcpServer, mcpOrigin] = await listen();
const resource = `${mcpOrigin}/mcp`;

const provider = new Provider(issuer, {
  // Clients get RS256 for ID tokens unless they ask otherwise, and cannot register without a key for it.
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  clockTolerance: 0,
  pkce: { required: () => true },
  rotateRefreshToken: true,
  ttl: { AccessToken: () => settings.accessSeconds, Grant: day, IdToken: day, Interaction: day, RefreshToken: day, Session: day },
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  // The built-in pages load a font from another host.
  renderError: errorPage,
  features: {
    devInteractions: { enabled: false },
    rpInitiatedLogout: { enabled: false },
    registration: { enabled: true },
    revocation: { enabled: true },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo(_, indicator) {
        if (indicator !== resource) {
          throw new errors.InvalidTarget();
        }
        return { scope, audience: resource, accessTokenFormat: "opaque" };
      },
    },
  },
});
provider.on("grant.success", (ctx) => (counts.refreshes += Number(ctx.oidc.params.grant_type === "refresh_token")));
provider.on("grant.error", () => counts.refusedGrants++);
provider.on("grant.revoked", () => counts.revokedGrants++);
provider.on("server_error", (_, error) => console.error(error));

authServer.on("request", withPages(provider));
mcpServer.on("request", whoamiServer(provider, resource));

createInterface({ input: process.stdin }).on("line", (line) => {
  Object.assign(settings, JSON.parse(line));
  console.log(`counts ${JSON.stringify(counts)}`);
});
console.log("ready true");
