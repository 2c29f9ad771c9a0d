/** The embedded Miadi backend. */
@NullMarked
package dev.chartermcp.local.miadi;

import org.jspecify.annotations.NullMarked;
