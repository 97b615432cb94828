// Drives the TypeScript SDK's client and its OAuth flow for a Go test: one command a line in, one reply a line out.
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, redirectUrl] = process.argv.slice(2);
const kept = {};

const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "TypeScript SDK", redirect_uris: [redirectUrl], grant_types: ["authorization_code", "refresh_token"] },
  state: () => randomUUID(),
  clientInformation: () => kept.client,
  saveClientInformation: (client) => (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => (kept.verifier = verifier),
  redirectToAuthorization: (address) => (kept.authorizationUrl = String(address)),
  invalidateCredentials(scope) {
    for (const name of scope === "all" ? Object.keys(kept) : [scope]) delete kept[name];
  },
};

const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const client = new Client({ name: "sluice-test-peer", version: "1" });
const first = newTransport();

const operations = {
  async begin() {
    await new Client({ name: "sluice-test-peer", version: "1" }).connect(first).catch((error) => {
      if (!(error instanceof UnauthorizedError)) throw error;
    });
    return kept.authorizationUrl;
  },

  async finish({ arguments: { code } }) {
    await first.finishAuth(code);
    await client.connect(newTransport());
    return true;
  },

  listTools: async () => (await client.listTools()).tools,

  callTool: ({ name, arguments: args }) => client.callTool({ name, arguments: args }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  const reply = await operations[command.op](command).then(
    (value) => ({ value }),
    (error) => ({ error: { code: error instanceof UnauthorizedError ? 401 : 0, message: String(error.message) } }),
  );
  console.log(JSON.stringify(reply));
}
process.exit();
