/** Reads the text out of each kind of document. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.extraction;

import org.jspecify.annotations.NullMarked;
