// Drives the TypeScript SDK's client for a Go test: one command a line in, one reply a line out.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/**
 * @typedef {object} Command
 * @property {"connect" | "listTools" | "callTool"} op
 * @property {string} [url]
 * @property {string} [bearer]
 * @property {string} [name]
 * @property {Record<string, unknown>} [arguments]
 */

const client = new Client({ name: "sluice-test-peer", version: "1" });

/** @type {Record<Command["op"], (command: Command) => Promise<unknown>>} */
const operations = {
  async connect({ url, bearer }) {
    const headers = bearer ? { Authorization: `Bearer ${bearer}` } : {};
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
    return client.getInstructions() ?? "";
  },

  async listTools() {
    const tools = [];
    let cursor;
    do {
      const page = await client.listTools(cursor ? { cursor } : {});
      tools.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor);
    return tools;
  },

  async callTool({ name, arguments: args }) {
    const progress = [];
    const result = await client.callTool({ name, arguments: args }, undefined, { onprogress: (p) => progress.push(p) });
    return { ...result, progress };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Command} */
  const command = JSON.parse(line);
  const reply = await operations[command.op](command).then(
    (value) => ({ value }),
    (error) => ({ error: { code: Number.isInteger(error.code) ? error.code : 0, message: String(error.message) } }),
  );
  console.log(JSON.stringify(reply));
}
process.exit();
