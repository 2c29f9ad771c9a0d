/** The embedded IgnitionRAG backend. */
@NullMarked
package dev.chartermcp.local.ignitionrag;

import org.jspecify.annotations.NullMarked;
