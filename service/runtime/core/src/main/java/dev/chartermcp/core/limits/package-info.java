/** How much one caller, or one address, may ask. */
@NullMarked
package dev.chartermcp.core.limits;

import org.jspecify.annotations.NullMarked;
