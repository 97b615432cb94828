// A preload that keeps a peer off the network, since the peers listen on every interface.
// It also prints the port that was bound, so that a test can pass PORT=0 and need not poll.
"use strict";

const { Server } = require("node:net");

// Every form of listen() ends in this private method, so no overload has to be understood here.
const bind = Server.prototype._listen2;

/**
 * @this {import("node:net").Server}
 * @param {string | null} address
 * @param {number} port -1 for a Unix socket
 * @param {number} family
 * @param {...unknown} rest
 */
Server.prototype._listen2 = function (address, port, family, ...rest) {
  if (port === -1) {
    return bind.call(this, address, port, family, ...rest);
  }
  this.once("listening", () => console.log(`bound ${JSON.stringify(this.address())}`));
  return bind.call(this, "127.0.0.1", port, 4, ...rest);
};

// Standard input closes even when the test is killed, so no peer outlives it.
process.stdin.on("end", () => process.exit()).resume();
