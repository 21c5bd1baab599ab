// An MCP server, on stdio, whose tools become a tenant's binding.

import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

if (Object.keys(process.env).some((name) => /^(?:MAVEN|CLOCHE|PWD)/.test(name))) {
  throw new Error("The host's environment was inherited.");
}

const server = new Server({ name: "test", version: "1" }, { capabilities: { tools: {} } });
const inputSchema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: ["double-it", "leak", "hidden"].map((name) => ({ name, inputSchema })),
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
  params.name === "leak"
    ? { isError: true, content: [{ type: "text", text: `bad token ${process.env.TOKEN}` }] }
    : { content: [], structuredContent: { n: 2 * params.arguments.n } },
);
await server.connect(new StdioServerTransport());
