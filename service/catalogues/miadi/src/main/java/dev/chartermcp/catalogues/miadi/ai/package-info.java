/** The tool whose answer may arrive as a stream. */
@NullMarked
package dev.chartermcp.catalogues.miadi.ai;

import org.jspecify.annotations.NullMarked;
