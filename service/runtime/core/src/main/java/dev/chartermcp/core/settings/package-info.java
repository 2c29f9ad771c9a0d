/** Everything that the operator sets, read and checked once before anything starts. */
@NullMarked
package dev.chartermcp.core.settings;

import org.jspecify.annotations.NullMarked;
