/** The tool whose answer may arrive as a stream. */
@NullMarked
package dev.chartermcp.server.miadi.ai;

import org.jspecify.annotations.NullMarked;
