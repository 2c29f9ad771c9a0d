/** The Lucene indexes, which are derived from the database. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.index;

import org.jspecify.annotations.NullMarked;
