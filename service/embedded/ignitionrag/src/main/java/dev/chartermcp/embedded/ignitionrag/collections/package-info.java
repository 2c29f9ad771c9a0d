/** Collections, their documents and their settings, as the database holds them. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.collections;

import org.jspecify.annotations.NullMarked;
