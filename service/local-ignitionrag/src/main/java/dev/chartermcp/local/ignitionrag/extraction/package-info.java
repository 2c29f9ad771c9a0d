/** Reads the text out of each kind of document. */
@NullMarked
package dev.chartermcp.local.ignitionrag.extraction;

import org.jspecify.annotations.NullMarked;
