/** What callers cost: memory and the time of large work, shared fairly among tenants. */
@NullMarked
package dev.chartermcp.common.budget;

import org.jspecify.annotations.NullMarked;
