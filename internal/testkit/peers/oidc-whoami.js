// An MCP server that takes oidc-provider's tokens, and says whose they are.
import { InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

export const scope = "whoami";

/** Returns the request handler of the server whose URL is resource. */
export function whoamiServer(provider, resource) {
  const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(new URL(resource));
  const verifier = {
    async verifyAccessToken(token) {
      const found = await provider.AccessToken.find(token);
      if (found?.aud !== resource) {
        throw new InvalidTokenError("The token is unknown, expired or for another server");
      }
      return { token, clientId: found.clientId, scopes: [...found.scopes], expiresAt: found.exp, extra: { subject: found.accountId } };
    },
  };

  const app = createMcpExpressApp();
  app.get(new URL(resourceMetadataUrl).pathname, (_, res) => {
    res.json({ resource, authorization_servers: [provider.issuer], scopes_supported: [scope] });
  });
  app.use("/mcp", requireBearerAuth({ verifier, requiredScopes: [scope], resourceMetadataUrl }));
  app.post("/mcp", answer);
  app.all("/mcp", (_, res) => res.set("Allow", "POST").sendStatus(405));
  return app;
}

async function answer(req, res) {
  const server = new McpServer({ name: "whoami", version: "1.0.0" });
  server.registerTool("whoami", { description: "Says who is signed in.", annotations: { readOnlyHint: true } }, ({ authInfo }) => ({
    content: [{ type: "text", text: authInfo.extra.subject }],
  }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  res.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(req, res, req.body);
}
