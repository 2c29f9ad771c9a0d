/** Takes a document from its source to the index. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.ingestion;

import org.jspecify.annotations.NullMarked;
