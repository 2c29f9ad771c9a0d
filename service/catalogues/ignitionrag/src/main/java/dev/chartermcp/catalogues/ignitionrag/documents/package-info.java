/** Adding documents, and reading how they were split. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.documents;

import org.jspecify.annotations.NullMarked;
