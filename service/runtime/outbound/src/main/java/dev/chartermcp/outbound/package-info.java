/** The one way out to a URL that a user supplied. */
@NullMarked
package dev.chartermcp.outbound;

import org.jspecify.annotations.NullMarked;
