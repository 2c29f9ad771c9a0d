/** What a server gives the protocol: a {@link dev.chartermcp.mcp.Surface} for each caller, and the values it trades in. */
@NullMarked
package dev.chartermcp.mcp;

import org.jspecify.annotations.NullMarked;
