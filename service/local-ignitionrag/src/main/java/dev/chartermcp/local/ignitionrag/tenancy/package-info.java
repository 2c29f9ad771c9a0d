/** Whose data a request may see. */
@NullMarked
package dev.chartermcp.local.ignitionrag.tenancy;

import org.jspecify.annotations.NullMarked;
