/** Whose data a request may see. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.tenancy;

import org.jspecify.annotations.NullMarked;
