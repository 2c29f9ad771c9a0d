/** Splits a document's text into passages. */
@NullMarked
package dev.chartermcp.local.ignitionrag.chunking;

import org.jspecify.annotations.NullMarked;
