/** The Streamable HTTP transport, on Reactor Netty. */
@NullMarked
package dev.chartermcp.mcp.http;

import org.jspecify.annotations.NullMarked;
