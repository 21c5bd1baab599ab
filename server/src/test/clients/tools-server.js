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
  tools: ["double-it", "leak", "hidden", "raw", "quit"].map((name) => ({ name, inputSchema })),
}));
const TOOLS = {
  "double-it": ({ n }) => ({ content: [], structuredContent: { n: 2 * n } }),
  leak: () => ({
    isError: true,
    content: [{ type: "text", text: `bad token ${process.env.TOKEN}` }],
  }),
  quit: () => process.exit(1),
  // Writes a line that is no message, and then a number that no double can hold.
  raw: (_, id) => {
    const result = '{"content": [], "structuredContent": {"é漢": 12345678901234567.89}}';
    console.log(`debug\n{"jsonrpc": "2.0", "id": ${JSON.stringify(id)}, "result": ${result}}`);
    return new Promise(() => {});
  },
};
server.setRequestHandler(CallToolRequestSchema, ({ params }, { requestId }) =>
  TOOLS[params.name](params.arguments, requestId),
);
await server.connect(new StdioServerTransport());
