/** Splits a document's text into passages. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.chunking;

import org.jspecify.annotations.NullMarked;
