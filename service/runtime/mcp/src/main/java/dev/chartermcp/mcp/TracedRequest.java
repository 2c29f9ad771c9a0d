package dev.chartermcp.mcp;

import java.util.function.IntConsumer;

/**
 * A request that has a trace of its own.
 *
 * @param service admits and answers it within that trace
 * @param end is called once, with the code of its JSON-RPC error, or 0 if it had none
 */
public record TracedRequest(McpService service, IntConsumer end) {}
