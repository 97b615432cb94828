// A preload for the conformance suite.
"use strict";

const { Server } = require("node:http");

// Some scenarios end only when every connection has, and a gateway keeps its streams open.
const close = Server.prototype.close;
Server.prototype.close = function (...args) {
  close.apply(this, args);
  this.closeAllConnections();
  return this;
};

// One scenario fetches the client's id if that is a URL, wherever it points.
const { fetch } = globalThis;
globalThis.fetch = async (resource, options) => {
  const { hostname } = new URL(resource.url ?? resource);
  if (hostname !== "localhost" && hostname !== "127.0.0.1") {
    throw new TypeError(`${hostname} is not on loopback`);
  }
  return fetch(resource, options);
};
