/** MCP's methods over JSON-RPC, for every revision and whatever the transport. */
@NullMarked
package dev.chartermcp.mcp.rpc;

import org.jspecify.annotations.NullMarked;
