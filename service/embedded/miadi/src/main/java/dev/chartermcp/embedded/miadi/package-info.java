/** The embedded Miadi backend. */
@NullMarked
package dev.chartermcp.embedded.miadi;

import org.jspecify.annotations.NullMarked;
