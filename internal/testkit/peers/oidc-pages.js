// The pages that a person sees at oidc-provider. They load nothing else, not even an icon.
import { text } from "node:stream/consumers";

const page = (heading, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>${heading}</title>` +
  `<h1>${heading}</h1>${body}</html>`;

const pages = {
  login: page(
    "Sign in",
    `<form method="post">
      <p><label for="username">Username</label> <input id="username" name="username" required>
      <p><label for="password">Password</label> <input id="password" name="password" type="password" required>
      <p><button id="sign-in">Sign in</button>
    </form>`,
  ),
  consent: page(
    "Allow access",
    `<form method="post">
      <button id="allow" name="answer" value="allow">Allow</button>
      <button id="deny" name="answer" value="deny">Deny</button>
    </form>`,
  ),
};

export function errorPage(ctx, out) {
  ctx.type = "text";
  ctx.body = `${out.error}: ${out.error_description}`;
}

/** Returns the provider's request handler, with the pages added. */
export function withPages(provider) {
  const serve = provider.callback();
  return (req, res) => {
    if (req.url.startsWith("/interaction/")) {
      interact(provider, req, res).catch((error) => res.writeHead(400, { "Content-Type": "text/plain" }).end(String(error)));
      return;
    }
    if (req.url.startsWith("/auth?")) {
      forgetSession(req, res);
    }
    serve(req, res);
  };
}

// A test then meets the same pages every time, and can sign one browser in as two people.
function forgetSession(req, res) {
  delete req.headers.cookie;
  res.setHeader("Set-Cookie", ["_session=; Path=/; Max-Age=0", "_session.sig=; Path=/; Max-Age=0"]);
}

async function interact(provider, req, res) {
  const interaction = await provider.interactionDetails(req, res);
  if (req.method !== "POST") {
    res.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "no-store" }).end(pages[interaction.prompt.name]);
    return;
  }
  const form = new URLSearchParams(await text(req));
  await provider.interactionFinished(req, res, await outcome(provider, interaction, form));
}

async function outcome(provider, { prompt, session, params }, form) {
  if (prompt.name === "login") {
    return { login: { accountId: form.get("username") } };
  }
  if (form.get("answer") !== "allow") {
    return { error: "access_denied" };
  }
  const grant = new provider.Grant({ accountId: session.accountId, clientId: params.client_id });
  if (prompt.details.missingOIDCScope) {
    grant.addOIDCScope(prompt.details.missingOIDCScope.join(" "));
  }
  for (const [resource, scopes] of Object.entries(prompt.details.missingResourceScopes ?? {})) {
    grant.addResourceScope(resource, scopes.join(" "));
  }
  return { consent: { grantId: await grant.save() } };
}
