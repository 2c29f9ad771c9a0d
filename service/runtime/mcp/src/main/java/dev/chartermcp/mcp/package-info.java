/** What a server gives the protocol: an {@link dev.chartermcp.mcp.McpService} for each caller, and the values it trades in. */
@NullMarked
package dev.chartermcp.mcp;

import org.jspecify.annotations.NullMarked;
