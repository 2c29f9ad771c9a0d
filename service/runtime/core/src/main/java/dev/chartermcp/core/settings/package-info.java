/** What the operator has set, bound to types and checked. */
@NullMarked
package dev.chartermcp.core.settings;

import org.jspecify.annotations.NullMarked;
