// Runs oidc-provider as a company's single sign-on. Each line on standard input is a username and that person's claims.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

import Provider from "oidc-provider";

import { errorPage, withPages } from "./oidc-pages.js";

const [clientId, clientSecret, redirectUri] = process.argv.slice(2);
const hour = 60 * 60;
const people = new Map();

const server = createServer().listen(0);
await once(server, "listening");

const provider = new Provider(`http://127.0.0.1:${server.address().port}`, {
  clients: [{ client_id: clientId, client_secret: clientSecret, redirect_uris: [redirectUri] }],
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"], profile: ["groups"] },
  ttl: { AccessToken: hour, Grant: hour, IdToken: hour, Interaction: hour, Session: hour },
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ ...people.get(accountId), sub: accountId }) }),
  renderError: errorPage,
  features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
});
provider.on("server_error", (_, error) => console.error(error));
server.on("request", withPages(provider));

createInterface({ input: process.stdin }).on("line", (line) => {
  const { username, claims } = JSON.parse(line);
  people.set(username, claims);
  console.log("ready true");
});
console.log("ready true");
