// The client that the conformance suite runs. It hands the scenario to the Go test, and ends as the test's client did.
import { connect } from "node:net";
import { text } from "node:stream/consumers";

const test = connect(Number(process.env.HANDOVER_PORT), "127.0.0.1");
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
test.write(JSON.stringify({ serverURL: process.argv[2], context }));
process.exit((await text(test)) === "ok" ? 0 : 1);
