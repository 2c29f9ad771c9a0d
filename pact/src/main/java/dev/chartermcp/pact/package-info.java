/** The kit that a backend team runs: it verifies, exports and publishes the pacts. */
@NullMarked
package dev.chartermcp.pact;

import org.jspecify.annotations.NullMarked;
