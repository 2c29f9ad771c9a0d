/** Changing part of something that the backend only replaces whole, without losing anyone else's change. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.revisions;

import org.jspecify.annotations.NullMarked;
