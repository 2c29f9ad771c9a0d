/** The handlers of Miadi's tools. */
@NullMarked
package dev.chartermcp.catalogues.miadi;

import org.jspecify.annotations.NullMarked;
