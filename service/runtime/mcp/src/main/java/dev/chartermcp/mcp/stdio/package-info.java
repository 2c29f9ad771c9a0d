/** The stdio transport. */
@NullMarked
package dev.chartermcp.mcp.stdio;

import org.jspecify.annotations.NullMarked;
