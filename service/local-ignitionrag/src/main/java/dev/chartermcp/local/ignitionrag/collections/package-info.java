/** Collections, their documents and their settings, as the database holds them. */
@NullMarked
package dev.chartermcp.local.ignitionrag.collections;

import org.jspecify.annotations.NullMarked;
