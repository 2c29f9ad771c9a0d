/** The embedded IgnitionRAG backend. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag;

import org.jspecify.annotations.NullMarked;
