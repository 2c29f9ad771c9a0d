/** Following a run: its state, and its events at {@code /stream/{id}}. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.executions;

import org.jspecify.annotations.NullMarked;
