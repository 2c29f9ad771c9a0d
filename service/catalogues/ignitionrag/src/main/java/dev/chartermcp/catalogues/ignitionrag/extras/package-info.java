/** Several edits of a workflow in one call, all or none. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.extras;

import org.jspecify.annotations.NullMarked;
