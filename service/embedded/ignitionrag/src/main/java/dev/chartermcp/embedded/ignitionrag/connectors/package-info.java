/** Read-only SQL on the SQLite files that the operator lists. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.connectors;

import org.jspecify.annotations.NullMarked;
